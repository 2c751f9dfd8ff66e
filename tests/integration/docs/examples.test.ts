import { cpSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { startTestKernel } from '../../support/kernel.js';
import { examplesOf, PAGES, TODAY } from './manual.js';
import { Reader } from './reader.js';
import { writeSampleFiles } from './sample-files.js';

const runnable = (page) => examplesOf(page).filter(({ needs }) => !needs);

let kernel, samples;
beforeAll(async () => {
  samples = mkdtempSync(join(tmpdir(), 'askbook-manual-'));
  vi.stubEnv('ASKBOOK_MODEL', 'none');
  vi.stubEnv('ASKBOOK_TODAY', TODAY);
  vi.stubEnv('ASKBOOK_CHECK_RUNS', undefined);
  [kernel] = await Promise.all([startTestKernel(), writeSampleFiles(samples, TODAY)]);
});
afterAll(async () => {
  await kernel.stop();
  rmSync(samples, { recursive: true });
});

async function follow(examples) {
  for (const name of readdirSync(kernel.folder))
    rmSync(join(kernel.folder, name), { recursive: true });
  cpSync(samples, kernel.folder, { recursive: true });
  const reader = new Reader(kernel);
  for (const example of examples) await reader.follow(example);
}

test.for(PAGES.filter((page) => runnable(page).length > 0))('the examples of %s work', (page) =>
  follow(runnable(page)),
);

test.for([
  ['a question that is not answered', { language: 'askbook', text: '%ask what is our NPS?' }],
  ['a type error', { language: 'ts', text: 'const n: number = await tables();' }],
  ['an unknown option', { language: 'sh', text: 'askbook tables --sorted' }],
  ['an unknown key', { language: 'yaml', text: 'rowLimit: 5', file: 'askbook.yaml' }],
  ['an unmarked installation', { language: 'sh', text: 'npx askbook install --help' }],
])('an example with %s fails', async ([, example]) => {
  await expect(follow([example])).rejects.toMatchObject({ name: 'AssertionError' });
});
