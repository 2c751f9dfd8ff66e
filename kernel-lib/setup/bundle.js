// Bundles the command line and kernel. Splitting keeps each heavy part unloaded until it is used.
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { build } from 'esbuild';
import { layout } from './layout.js';
import { withLock } from './lock.js';
import { thirdPartyNotices } from './notices.js';
import { publishBundle } from './publish-bundle.js';

const { root, state } = layout();
const library = join(root, 'kernel-lib');

const entryPoints = {
  'kernel-wire': 'src/kernel/wire/thread.ts',
  askbook: 'src/askbook.ts',
  'workbook-reader': 'src/ingest/read/workbook-reader.ts',
  'model-worker': 'src/models/embedded/worker.ts',
};

// `dependencies` are the packages that load native code, WebAssembly or their own files from where
// npm put them. Every other package is bundled, so a user need not install it.
const { dependencies } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
const external = [...Object.keys(dependencies), 'pg-native'];

/**
 * Zod names all its languages, which no bundler can then leave out. They are half of its size.
 * @type {import('esbuild').Plugin}
 */
const englishOnly = {
  name: 'english-only',
  setup: (bundler) =>
    bundler.onLoad({ filter: /zod.v4.locales.index\.js$/ }, () => ({
      contents: "export { default as en } from './en.js';",
    })),
};

const { outputFiles, metafile } = await build({
  absWorkingDir: library,
  entryPoints,
  outdir: 'dist',
  write: false,
  metafile: true,
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  external,
  plugins: [englishOnly],
  // Less text to parse at each start. Names stay, for stack traces.
  minifyWhitespace: true,
  lineLimit: 200,
  // Bundled CommonJS packages call require() for Node's own modules.
  banner: {
    js: "import { createRequire as makeRequire } from 'node:module'; const require = makeRequire(import.meta.url);",
  },
  logLevel: 'warning',
});

const files = outputFiles.map(({ path, contents }) => ({
  path,
  contents,
  entry: basename(path, '.js') in entryPoints,
}));
const notices = {
  path: join(library, 'dist', 'THIRD-PARTY-NOTICES.txt'),
  contents: Buffer.from(thirdPartyNotices(library, Object.keys(metafile.inputs))),
  entry: false,
};
await withLock(join(state, 'locks', 'bundle'), async () =>
  publishBundle(join(library, 'dist'), [...files, notices]),
);
