import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';

const beside = (name) => fileURLToPath(new URL(name, import.meta.url));

/** Recorded scenes and their player, as one page that needs nothing else. */
export async function buildPage(scenes) {
  const parts = {
    recording: gzipSync(JSON.stringify(scenes), { level: 9 }).toString('base64'),
    script: await bundle('page/main.ts'),
    style: await bundle('page/page.css'),
  };
  const template = readFileSync(beside('page/page.html'), 'utf8');
  return template.replace(/\/\* (\w+) \*\//g, (_, name) => parts[name]);
}

async function bundle(entry) {
  const options = { bundle: true, minify: true, format: 'esm', write: false } as const;
  const { outputFiles } = await build({ entryPoints: [beside(entry)], ...options });
  return outputFiles[0].text.trim();
}
