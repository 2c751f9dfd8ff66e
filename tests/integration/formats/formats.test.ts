import { cpSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { pinSchema, verifiedSchema } from '../../../kernel-lib/src/agent/index.js';
import {
  loadReports,
  newRunId,
  readChecks,
  readNotebook,
  RunStore,
} from '../../../kernel-lib/src/checks/index.js';
import { outcomeOf } from '../../../kernel-lib/src/cli/unattended/notebook-outcome.js';
import { readRun } from '../../../kernel-lib/src/evals/index.js';
import { cardOf } from '../../../kernel-lib/src/models/store/model-card.js';
import { OUTPUT_MIME } from '../../../kernel-lib/src/protocol/index.js';
import { FileStore } from '../../../kernel-lib/src/session/audit/file-store.js';
import { ListFile } from '../../../kernel-lib/src/session/files/list-file.js';
import { readOutput } from '../../../labextension/src/card/read-output.js';
import { readHistory } from '../../../labextension/src/sidebar/history.js';
import { frozen, frozenPath } from '../../support/frozen-files.js';
import { scratchFolder } from '../../support/scratch-folder.js';
import { openShop } from '../evals/shop.js';
import { shop } from '../replay/shop.js';
import { jobsCsv } from '../reports/jobs.js';
import { serveShop } from '../server/shop.js';
import { depot } from '../steps/depot.js';

const FEW_JOBS = jobsCsv().split('\n').slice(0, 30).join('\n');
const APRIL = { today: '2026-04-25' };
const REPLAYED = 'Replayed from its pin of 2026-03-15.';
const NEWER = /has version 2, and this Askbook reads version 1\. Upgrade Askbook/;

const jsonOf = (name) => JSON.parse(frozen(name));
const linesOf = (name) =>
  frozen(name)
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
const asText = (value) =>
  JSON.parse(JSON.stringify(value, (_, part) => (part === Object(part) ? part : String(part))));

/** The frozen project, with its data and the run that its report kept. */
function project(csv = jobsCsv()) {
  const made = shop({}, { 'jobs.csv': csv });
  cpSync(frozenPath('project'), made.folder, { recursive: true });
  cpSync(frozenPath('report-runs'), made.path('.askbook/checks'), { recursive: true });
  return made;
}

/** Asks in a server's thread, once `text` has taken the place of what the server stored. */
async function followUp(text) {
  const store = scratchFolder();
  const carol = await (await serveShop({ env: { ASKBOOK_MEMORY: store } })).as('carol');
  await carol.ask('how many orders', 'a');
  const file = join(store, readdirSync(store)[0]);
  writeFileSync(file, text);
  return { answer: await carol.ask('and for the previous year?', 'a'), file };
}

describe('version 1 of', () => {
  test("a project's settings, model, policies, specialists and evals means what it did", async () => {
    const { open } = project();
    const { session, ask } = open();
    expect(await session.run('validate', {})).toMatchObject({ status: 'answered' });
    expect((await session.run('eval', {})).summary).toMatchObject({ questions: 4, right: 4 });
    expect(await ask('how many jobs?')).toMatchObject({ specialists: ['Operations'] });
    expect((await ask('what is the latency?')).text).toContain('The scheduler has it.');
    const seen = await open({ as: 'ann' }).session.run('sql', { sql: 'FROM jobs WHERE id = 2' });
    expect(seen.rows).toEqual([[2, '2026-02-08', 'East', 'o***@example.test', 'failed']]);
  });

  test('checks, a taxonomy and the run that a report kept gives the same run again', async () => {
    const { open, path } = project();
    const [data] = readdirSync(frozenPath('report-runs'));
    const [file] = readdirSync(frozenPath(`report-runs/${data}`));
    const rules = await (await loadReports()).loadTaxonomy(path(''));
    expect(rules).toEqual(parse(frozen('project/taxonomy.yaml')));
    const { checks } = await readChecks(path('checks.yaml'));
    expect(asText(checks.map(({ written }) => written))).toEqual(
      asText(parse(frozen('project/checks.yaml')).checks),
    );

    await open({ env: { ASKBOOK_CHECK_RUNS: '' } }).session.run('analysis', {});
    const { runs } = await new RunStore(path(`.askbook/checks/${data}`)).newest(2);
    const [then, now] = runs.sort(({ id }) => (file.startsWith(id) ? -1 : 1));
    expect(then).toEqual(jsonOf(`report-runs/${data}/${file}`));
    expect(now.analysis).toMatchObject(then.analysis);
    expect((await loadReports()).differences(now, then)).toEqual([]);
  });

  test('a run of checks and statements opens whole', async () => {
    const run = jsonOf('check-run.json');
    const folder = scratchFolder({ [`${run.id}.json`]: frozen('check-run.json') });
    expect(await new RunStore(folder).baseline(run.day)).toEqual(run);
  });

  test.each([
    ['pins.yaml', 'pins', pinSchema],
    ['pins-of-steps.yaml', 'pins', pinSchema],
    ['project/askbook.pins.yaml', 'pins', pinSchema],
    ['verified.yaml', 'verified', verifiedSchema],
  ])('%s opens whole', async (name, key, entry) => {
    const entries = await new ListFile(frozenPath(name), { key, entry, heading: '' }).entries();
    expect(asText(entries)).toMatchObject(asText(parse(frozen(name))[key]));
  });

  test('pins replays, also as Windows saves it', async () => {
    const pasted = frozen('pins.yaml').replace('revenue last', 'revenue\u00A0last');
    const windows = `\uFEFF${pasted.replace(/\r?\n/g, '\r\n')}`;
    const { open, read } = shop({ 'askbook.pins.yaml': windows });
    const { ask } = open(APRIL);
    for (const [question, input, sum] of [
      ['revenue last month', {}, 48],
      ['and for jose muller?', {}, null],
      ['revenue last month', { generate: true }, 48],
    ])
      expect(await ask(question, input)).toMatchObject({ rows: [[sum]], notices: [REPLAYED] });
    await ask('revenue');
    expect(read()).not.toMatch(/[^\r]\n/);
  });

  test('the pins of several steps replays', async () => {
    const { ask } = depot({ 'askbook.pins.yaml': frozen('pins-of-steps.yaml') }).open();
    const answer = await ask('the top region by revenue last month along with its top item');
    expect(answer.rows).toEqual([['Zqlamp', 100]]);
  });

  test('verified queries answers first, with its dates moved', async () => {
    const { ask } = shop({ 'verified.yaml': frozen('verified.yaml') }).open(APRIL);
    expect(await ask('The board list, please')).toMatchObject({ trust: 'curated', model: null });
    expect((await ask('What were the takings in the previous month?')).rows).toEqual([[48]]);
    expect((await ask('spring takings')).rows).toEqual([[48]]);
    await ask('sales by customer');
    expect((await ask('and only the board ones')).trust).toBe('curated');
  });

  test("a notebook's outputs is drawn, exported and judged, and its pins give them again", async () => {
    const { open, path, read } = project();
    const cells = await readNotebook(path('notebook.ipynb'));
    const outputs = cells.flatMap((cell) => cell.outputs.map(({ data }) => data[OUTPUT_MIME]));
    expect(outputs).toHaveLength(4);
    expect(outcomeOf(cells, '').verdict).toBe('red');
    const { session, ask } = open();
    await session.run('export', { notebook: ['notebook.ipynb'], out: 'page.html' });
    for (const { answer } of outputs.slice(0, 3)) {
      const again = await ask(answer.question);
      expect(again.notices).toContain(REPLAYED);
      expect(again.rows.map(([first]) => first)).toEqual(answer.rows.map(([first]) => first));
      expect(read('page.html')).toContain(answer.text.slice(0, 20));
    }
    for (const output of outputs) {
      const { columns, rows, text, sql } = output.answer;
      expect(readOutput(output)).toMatchObject({ answer: { columns, rows, text, sql } });
      expect(readOutput(output).chart).toEqual(output.chart);
    }
  });

  test("the sidebar's chats opens whole", () => {
    const stored = jsonOf('sidebar-chats.json');
    expect(readHistory(stored)).toEqual(stored.exchanges);
  });

  test("a model's card spares reading the model, while that is unchanged", async () => {
    const folder = scratchFolder({ 'model.gguf': 'unread' });
    const [model, path] = [join(folder, 'model.gguf'), join(folder, 'card.json')];
    const { size: bytes, mtimeMs: modifiedMs } = statSync(model);
    const card = { ...jsonOf('model-card.json'), bytes, modifiedMs };
    writeFileSync(path, JSON.stringify(card));
    expect(await cardOf(model, path)).toEqual(card);
  });

  test('the audit log opens whole', async () => {
    const folder = scratchFolder({ '2026-03-18.jsonl': frozen('audit.jsonl') });
    const records = linesOf('audit.jsonl').reverse();
    expect(await new FileStore(folder).find({ limit: 10 })).toEqual({ records, unreadable: 0 });
  });

  test('a recorded eval opens whole, and gives its figures', async () => {
    const [header, ...entries] = linesOf('eval-run.jsonl');
    expect(await readRun(frozenPath('eval-run.jsonl'))).toEqual({ header, entries });
    const { summary } = await (await openShop([])).evaluate({ show: frozenPath('eval-run.jsonl') });
    expect(summary).toMatchObject({ right: 1, promptTokens: 488, medianWaitMs: 70949 });
  });

  test("a server's conversation can be followed up", async () => {
    expect((await followUp(frozen('thread.json'))).answer.rows).toEqual([['East', 11003]]);
  });
});

describe.each([
  ['askbook.yaml', 'ask', { question: 'how many jobs?' }],
  ['model/jobs.yaml', 'ask', { question: 'how many jobs?' }],
  ['specialists.yaml', 'ask', { question: 'how many jobs?' }],
  ['unavailable.yaml', 'ask', { question: 'how many jobs?' }],
  ['askbook.pins.yaml', 'ask', { question: 'how many jobs?' }],
  ['verified.yaml', 'verify', { question: 'one', sql: 'SELECT 1' }],
  ['policies.yaml', 'ask', { question: 'how many jobs?' }, { as: 'ann' }],
  ['checks.yaml', 'check', { checks: '- { kind: volume, table: jobs }', save: true }],
  ['taxonomy.yaml', 'analysis', {}],
  ['evals.yaml', 'eval', {}],
])('%s', (name, operation, input, options = {}) => {
  async function runWith(change) {
    const { open, read, write } = project(FEW_JOBS);
    const text = change(read(name) ?? 'version: 1\nverified: []\n');
    write(name, text);
    const answer = await open(options).session.run(operation, input);
    return { answer, isKept: read(name) === text };
  }

  test('without a version is of the first', async () => {
    const { answer } = await runWith((text) => text.replace(/^version: 1$/m, ''));
    expect(answer.status, answer.text).toBe('answered');
  });

  test('of a later version is refused, and left as it is', async () => {
    const later = (text) => text.replace(/^version: 1$/m, 'version: 2\nnovelty:');
    const { answer, isKept } = await runWith(later);
    expect([answer.text, isKept]).toEqual([expect.stringMatching(NEWER), true]);
  });
});

describe('a later version of', () => {
  test('a run of checks is refused by name, and neither replaced nor pruned', async () => {
    const run = jsonOf('check-run.json');
    const at = (second) => {
      const startedAt = new Date(Date.parse(run.day) + second * 1000).toISOString();
      return { ...run, startedAt, id: newRunId(run.day, startedAt) };
    };
    const [{ id }, later] = [at(0), JSON.stringify({ version: 2 })];
    const folder = scratchFolder({ [`${id}.json`]: later, 'baseline_release.json': later });
    const store = new RunStore(folder);
    for (const wanted of [id, 'release'])
      await expect(store.baseline(wanted)).rejects.toThrow(NEWER);
    await expect(store.keepAs('release', run)).rejects.toThrow(NEWER);
    for (let second = 1; second <= 52; second++) await store.keep(at(second));
    expect(await store.ids()).toHaveLength(51);
    for (const name of [id, 'baseline_release'])
      expect(readFileSync(join(folder, `${name}.json`), 'utf8')).toBe(later);
  });

  test('a recorded eval is refused', async () => {
    const files = { 'later.jsonl': '{"askbookEval":2}\n' };
    const { evaluate } = await openShop([], { files });
    expect((await evaluate({ show: 'later.jsonl' })).text).toMatch(NEWER);
  });

  test("a server's conversation is refused, and left as it is", async () => {
    const { answer, file } = await followUp('{"version":2}');
    expect(answer.text).toMatch(NEWER);
    expect(readFileSync(file, 'utf8')).toBe('{"version":2}');
  });
});
