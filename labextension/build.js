// Builds the prebuilt extension into dist, with no Python. Types are checked apart, by `tsc`.
import { execFileSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { readTemplates } from './read-templates.js';

const folder = fileURLToPath(new URL('.', import.meta.url));
const { resolve } = createRequire(import.meta.url);
const { templates, projects } = readTemplates(join(folder, '..'));

await build({
  absWorkingDir: folder,
  entryPoints: ['src/index.ts'],
  outdir: 'lib',
  bundle: true,
  packages: 'external',
  define: {
    ASKBOOK_TEMPLATES: JSON.stringify(templates),
    ASKBOOK_PROJECTS: JSON.stringify(projects),
  },
  format: 'esm',
  target: 'es2022',
  logLevel: 'warning',
});

const builder = resolve('@jupyter/builder/lib/build-labextension.js');
const core = resolve('@jupyterlab/core-meta/core.package.json');
execFileSync(process.execPath, [builder, '--core-package-file', core, folder], {
  stdio: 'inherit',
});
