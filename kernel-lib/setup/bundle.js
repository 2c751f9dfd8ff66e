// Bundles the command line and kernel. Splitting keeps each heavy part unloaded until it is used.
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const library = fileURLToPath(new URL('..', import.meta.url));

// These load native code, WebAssembly or their own files from where npm put them.
const external = ['@duckdb/*', 'libpg-query', 'node-llama-cpp', 'pg-native', 'tslab', 'zeromq'];

await build({
  absWorkingDir: library,
  entryPoints: Object.fromEntries(
    Object.entries({ askbook: 'src/askbook.ts' }).filter(([, file]) => existsSync(library + file)),
  ),
  outdir: 'dist',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  external,
  // Bundled CommonJS packages call require() for Node's own modules.
  banner: {
    js: "import { createRequire as makeRequire } from 'node:module'; const require = makeRequire(import.meta.url);",
  },
  logLevel: 'warning',
});
