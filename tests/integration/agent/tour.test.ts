import { execFile } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { jupyterEnv, python } from '../../support/jupyter.js';
import { scratchFolder } from '../../support/scratch-folder.js';

it('runs the tour with no model, answering each metric question from its definitions', async () => {
  const folder = scratchFolder();
  for (const part of ['notebooks/tour.ipynb', 'semantic']) {
    cpSync(fileURLToPath(new URL(`../../../${part}`, import.meta.url)), join(folder, part), {
      recursive: true,
    });
  }
  const cwd = join(folder, 'notebooks');
  const env = { ...process.env, ...jupyterEnv(), ASKBOOK_MODEL: 'none' };
  await promisify(execFile)(python, ['-m', 'papermill', 'tour.ipynb', 'out.ipynb'], { cwd, env });

  const { cells } = JSON.parse(readFileSync(join(cwd, 'out.ipynb'), 'utf8'));
  const asked = cells.filter(({ source }) => source.join('').startsWith('%ask'));
  const texts = asked.map(({ outputs }) => [outputs.at(-1).data['text/plain']].flat().join(''));
  const [installs, needsModel] = texts.splice(-2);
  expect(texts).toHaveLength(7);
  for (const text of texts)
    expect(text).toMatch(/(from your definitions|anchor number) \| no model/);
  expect(installs).toContain('Firebase');
  expect(needsModel).toContain('set to none');
});
