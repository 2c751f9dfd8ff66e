import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { MemorySaver } from '@langchain/langgraph';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openSession } from '../../../kernel-lib/src/session/index.js';
import { bookshop, fenced, openBookshop, TODAY } from '../../support/bookshop.js';
import { scratchFolder } from '../../support/scratch-folder.js';
import { startScriptedModel } from '../../support/scripted-model.js';
import { useSharedData } from '../../support/shared-data.js';

const openShared = useSharedData(openBookshop);

const QUESTION = 'what is the median price of books?';
const SQL = 'SELECT median(price) AS price FROM books';
const files = { 'askbook.yaml': 'requireApproval: true\n' };
const open = (replies = [fenced(SQL)]) => openShared({ files, replies });

/** A person who makes these decisions in turn. */
function deciding(...decisions) {
  const requests = [];
  const steps = [];
  return {
    requests,
    steps,
    onEvent: ({ label }) => label && steps.push(label),
    approve: async (request) => (requests.push(request), decisions.shift()),
  };
}

test("a model's SQL runs only after Run, and the model is asked once", async () => {
  const { generate, model } = await open();
  const person = deciding({ kind: 'run' });
  const answer = await generate(QUESTION, person);
  expect(person.requests).toEqual([{ sql: SQL }]);
  expect(person.steps.slice(-2)).toEqual(['Waiting for approval', 'Running the query']);
  expect(answer).toMatchObject({ rows: [[14]], trust: 'generated', model: { name: 'scripted' } });
  expect(model.requests).toHaveLength(1);
});

test('Reject runs nothing', async () => {
  const person = deciding({ kind: 'reject' });
  const answer = await (await open()).generate(QUESTION, person);
  expect(answer).toMatchObject({ status: 'refused', rows: [], sql: null, withheldSql: SQL });
  expect(person.steps).not.toContain('Running the query');
});

test("an edit passes the guard again, comes back with its fault, and is not the model's", async () => {
  const edits = ['DELETE FROM books', 'SELECT nothing FROM books', 'SELECT max(price) FROM books'];
  const person = deciding(...edits.map((sql) => ({ kind: 'edit', sql })));
  const answer = await (await open()).generate(QUESTION, person);
  expect(person.requests.slice(1)).toEqual([
    { sql: edits[0], problem: expect.stringMatching(/read/i) },
    { sql: edits[1], problem: expect.stringContaining('nothing') },
  ]);
  expect(answer).toMatchObject({ rows: [[30]], trust: null, model: null });
  expect(answer.notices.join()).toContain('A person edited this SQL');
});

test("SQL that the editor hands back unchanged is still the model's", async () => {
  const answer = await (await open()).generate(QUESTION, deciding({ kind: 'edit', sql: SQL }));
  expect(answer.trust).toBe('generated');
});

test('with nobody to ask, the answer is a refusal and not a wait', async () => {
  const answer = await (await open()).generate(QUESTION);
  expect(answer).toMatchObject({ status: 'refused', code: 'not-approved', withheldSql: SQL });
});

test('a compiled answer, and any answer without the setting, needs no approval', async () => {
  const person = deciding();
  expect((await (await open()).ask('how many books are there?', person)).rows).toEqual([[6]]);
  const plain = await openShared({ replies: [fenced(SQL)] });
  expect((await plain.generate(QUESTION, person)).rows).toEqual([[14]]);
  expect(person.requests).toEqual([]);
});

test('the checkpoint holds the SQL and none of the rows', async () => {
  const put = vi.spyOn(MemorySaver.prototype, 'put');
  onTestFinished(() => put.mockRestore());
  const { generate } = await open([fenced('SELECT title FROM books')]);
  const answer = await generate('list the title of books', deciding({ kind: 'run' }));
  expect(answer.rows).toContainEqual(['Salt Roads']);
  const saved = JSON.stringify(put.mock.calls.map(([, ...stored]) => stored));
  expect(saved).toContain('SELECT title FROM books');
  expect(saved).not.toContain('Salt Roads');
});

test('a pin needs one approval, and then replays with nobody there', async () => {
  const cwd = scratchFolder({ 'data/books.csv': bookshop['data/books.csv'] });
  const model = await startScriptedModel([fenced(SQL), fenced(SQL)]);
  onTestFinished(() => model.close());
  const rerun = async (run = {}, input = {}) => {
    const env = { ...process.env, ...model.env };
    const session = openSession({ cwd, notebookFolder: cwd, db: ['data'], today: TODAY, env });
    const question = { question: QUESTION, generate: true, ...input };
    return session.run('ask', question, run).finally(() => session.close());
  };
  await rerun();
  writeFileSync(join(cwd, 'askbook.yaml'), files['askbook.yaml']);
  expect((await rerun()).code).toBe('not-approved');
  await rerun(deciding({ kind: 'run' }));
  expect(readFileSync(join(cwd, 'askbook.pins.yaml'), 'utf8')).toContain('approval: run');
  expect(await rerun()).toMatchObject({ rows: [[14]], trust: 'generated' });
  expect(model.requests).toHaveLength(1);

  await rerun(deciding({ kind: 'edit', sql: 'SELECT max(price) FROM books' }), { fresh: true });
  expect(await rerun()).toMatchObject({ rows: [[30]], trust: null });
});
