import { execFile } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { layout } from '../../../kernel-lib/setup/layout.js';
import { jupyterEnv, python } from '../../support/jupyter.js';
import { startTestKernel } from '../../support/kernel.js';
import { scratchFolder } from '../../support/scratch-folder.js';
import { startScriptedModel } from '../../support/scripted-model.js';
import { ORDERS, shop } from './shop.js';

const run = promisify(execFile);
const QUESTION = 'how spread out was the amount last month?';
const SQL =
  "SELECT stddev_pop(amount) AS spread FROM orders WHERE day >= '2026-02-01' AND day < '2026-03-01'";

function notebook(...sources: string[]) {
  const cells = sources.map((source, index) => ({
    ...{ id: `cell-${index}`, cell_type: 'code', metadata: {} },
    ...{ source, outputs: [], execution_count: null },
  }));
  const kernelspec = { name: 'askbook', display_name: 'Askbook', language: 'typescript' };
  return JSON.stringify({ nbformat: 4, nbformat_minor: 5, metadata: { kernelspec }, cells });
}

async function scriptedModel() {
  const model = await startScriptedModel(() => SQL);
  onTestFinished(() => model.close());
  return model;
}

test("a model's answer reruns headless, renamed and from elsewhere, with no model installed", async () => {
  const { folder, path, read, write } = shop();
  write('report.ipynb', notebook(`%connect "${folder}"`, `%ask --generate ${QUESTION}`));
  const [cwd, model] = [scratchFolder(), await scriptedModel()];
  const base = { ...jupyterEnv(scratchFolder()), ASKBOOK_MODELS: scratchFolder() };
  const lastOutput = (file) =>
    JSON.parse(readFileSync(file, 'utf8')).cells.at(-1).outputs[0].data['text/plain'].join('');
  async function papermill(env, ...args) {
    await run(layout().papermill, [args[0], join(cwd, 'out.ipynb'), ...args.slice(1)], {
      cwd: join(folder, '..'),
      env: { ...base, ...env },
    });
    return lastOutput(join(cwd, 'out.ipynb'));
  }
  const first = { ...model.env, ASKBOOK_MODEL: 'ollama:scripted', ASKBOOK_TODAY: '2026-03-15' };
  expect(await papermill(first, path('report.ipynb'))).toMatch(/Spread: 2\b/);
  const pins = read();
  renameSync(path('report.ipynb'), path('renamed.ipynb'));

  const april = { ASKBOOK_TODAY: '2026-04-25' };
  const relative = join(folder.split(/[\\/]/).at(-1), 'renamed.ipynb');
  expect(await papermill(april, relative, '--cwd', cwd)).toMatch(
    /Spread: 8\b[^]*Replayed[^]*a lead to verify.*no model/,
  );
  const convert = ['-m', 'nbconvert', '--to=notebook', '--execute', path('renamed.ipynb')];
  await run(python, convert, { cwd, env: { ...base, ...april, ASKBOOK_AS_PINNED: '1' } });
  expect(lastOutput(path('renamed.nbconvert.ipynb'))).toMatch(/Spread: 2\b[^]*as of 2026-03-15/);
  expect([read(), readdirSync(cwd)]).toEqual([pins, ['out.ipynb']]);
});

test('a kernel pins what a helper asks, and a rerun does not open the model', async () => {
  const model = await scriptedModel();
  async function start(files) {
    const env = { ...model.env, ASKBOOK_MODEL: 'ollama:scripted', ASKBOOK_TODAY: '2026-03-15' };
    const kernel = await startTestKernel({ files: { ...files, 'orders.csv': ORDERS }, env });
    onTestFinished(() => kernel.stop());
    await kernel.run('%connect orders.csv');
    return kernel;
  }
  const first = await start({});
  await first.run(`await ask('${QUESTION}', { generate: true })`);
  const pins = readFileSync(join(first.folder, 'askbook.pins.yaml'), 'utf8');
  const typed = "(await metrics({ measures: [{ member: 'orders', aggregate: 'count' }] })).rows";
  expect((await first.run(typed)).text).toContain('7');
  expect((await first.run("await metrics({ measures: ['x'] })")).error).toContain(
    'TypeScriptError',
  );
  const twice = '%metrics --where "region = West" --where "amount > 2" orders';
  expect((await first.run(twice)).error).toContain('--where is given twice');
  expect((await first.run('%metrics orders --per region')).error).toContain('not an option');

  const calls = () => model.requests.length + model.readAheads.length;
  const before = calls();
  const second = await start({ 'askbook.pins.yaml': pins });
  expect((await second.run(`%ask --generate ${QUESTION}`)).text).toContain('Replayed');
  // Longer than a read-ahead waits.
  await sleep(1000);
  expect(calls()).toBe(before);
});

test('the command line answers from verified queries, and writes no pins', async () => {
  const { folder, path } = shop();
  const askbook = async (...args) => {
    const all = [layout().bundle, ...args, '--model', 'none', '--json'];
    return JSON.parse((await run(process.execPath, all, { cwd: folder })).stdout);
  };
  await askbook('verify', '--question', 'takings', 'SELECT sum(amount) FROM orders');
  expect(await askbook('ask', 'Takings?')).toMatchObject({ trust: 'curated', rows: [[127]] });
  expect((await askbook('metrics', 'revenue', '--where', 'region = East')).rows).toEqual([[88]]);
  expect(existsSync(path('askbook.pins.yaml'))).toBe(false);
});
