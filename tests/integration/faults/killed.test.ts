import { existsSync, readdirSync, readFileSync, utimesSync, watch } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { describe, expect, test } from 'vitest';
import { expectNextQuestion, makeShop } from './shop.js';
import { hasSizeLimit, withSizeLimit } from './size-limit.js';
import { answered, NOTES, PART, shopToWriteIn, WRITES } from './writes.js';

const PINS = 'askbook.pins.yaml';

/** Spares a test the ten seconds after which a dead process's lock is taken over. */
function ageLocks({ folder, path }) {
  for (const name of readdirSync(folder).filter((each) => each.endsWith('.lock')))
    utimesSync(path(name), 0, 0);
}

async function dieWriting(shop, command, env = {}) {
  const options = { cwd: shop.folder, env: { ...shop.env, ...env }, dies: true };
  const { signal, said } = await withSizeLimit(PART, command, options);
  expect(signal, said).toBe('SIGXFSZ');
  ageLocks(shop);
}

describe.skipIf(!hasSizeLimit)('a process that is killed halfway through', () => {
  test.for(WRITES)('$kind leaves each file as it was', async (write) => {
    const shop = await shopToWriteIn();
    await write.prepare?.(shop);
    const before = shop.snapshot();
    await dieWriting(shop, write.command);
    expect(shop.snapshot()).toMatchObject(before);
    await answered(shop.open(write.options), ...write.operation);
    await write.verify(shop);
  });

  test('an audit record loses no other, and the log says so', async () => {
    const shop = await makeShop();
    const env = { ASKBOOK_AUDIT: shop.path('audit') };
    const session = shop.open({ env });
    await answered(session, 'sql', { sql: 'SELECT 1' });
    await dieWriting(shop, ['sql', `SELECT '${'é'.repeat(PART)}'`], env);
    await answered(session, 'sql', { sql: 'SELECT 2' });
    const { rows, notices } = await answered(session, 'audit', {});
    expect(rows.map((row) => row.at(-1).slice(0, 8))).toEqual(['SELECT 2', 'SELECT 1']);
    expect(notices).toEqual([expect.stringContaining('Skipped 1 line')]);
  });

  test('generated data leaves none of it in use', async () => {
    const shop = await makeShop({
      'askbook.yaml': 'generate: data.sql\n',
      'data.sql': `CREATE TABLE orders AS SELECT range AS id FROM range(1000) -- ${Math.random()}`,
    });
    await dieWriting(shop, ['sql', 'SELECT 1']);
    const { rows } = await answered(shop.open(), 'sql', { sql: 'SELECT count(*) FROM orders' });
    expect(rows).toEqual([[1000]]);
  });

  test("an eval's recording resumes, though it ends in the middle of a character", async () => {
    const question = (id, sql) => ({ id, question: 'revenue', sql });
    const questions = [
      question('first', 'SELECT 700'),
      question('long', `SELECT '${'€'.repeat(PART)}'`),
    ];
    const shop = await makeShop({ 'evals.yaml': JSON.stringify({ questions }) });
    await dieWriting(shop, ['eval', '--record', 'run.jsonl']);
    const cut = readFileSync(shop.path('run.jsonl'));
    await writeFile(shop.path('run.jsonl'), cut.subarray(0, cut.lastIndexOf('€') + 1));
    const report = await answered(shop.open(), 'eval', { record: 'run.jsonl', resume: true });
    expect(report.questions.map(({ id }) => id)).toEqual(['first', 'long']);
    const first = (text) => JSON.parse(text.split('\n')[1]);
    expect(first(shop.read('run.jsonl'))).toEqual(first(cut.toString()));
  });
});

test('a kernel that is killed as it pins loses no earlier pin, and its lock is outlasted', async () => {
  const shop = await makeShop({ [PINS]: `${NOTES.repeat(400)}pins: []\n` });
  const kernel = await shop.startKernel();
  await expectNextQuestion(kernel);
  const before = shop.read(PINS);
  const watcher = watch(shop.folder, (_, name) => {
    if (name?.startsWith(PINS)) kernel.child.kill('SIGKILL');
  });
  kernel.run('%ask revenue by month').catch(() => undefined);
  await kernel.exited.finally(() => watcher.close());
  expect(existsSync(shop.path(`${PINS}.lock`))).toBe(true);
  expect(shop.read(PINS)).toBe(before);

  const next = await answered(shop.open(), 'ask', { question: 'revenue in the East' });
  expect(next).toMatchObject({ rows: [[400]], notices: [] });
  expect(shop.read(PINS).match(/(?<=question: ).*/g)).toEqual([
    'revenue in the East',
    'revenue in the West',
  ]);
});
