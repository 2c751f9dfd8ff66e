// Askbook beside a plain prompt, LangChain's SQL chain and Vanna, on one model through one Ollama.
//   python -m venv /tmp/peers && /tmp/peers/bin/pip install -r tests/benchmarks/peers/requirements.txt
//   npx tsx tests/benchmarks/peers.ts --python /tmp/peers/bin/python --out DIR spider:60 everyday
// A set is NAME, NAME:SAMPLE or NAME:SAMPLE:DATABASE,DATABASE. `examples` is the new wordings.
// Answers are kept in DIR, so each peer runs once, and a run that was stopped goes on.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { readQuestionSet } from '../../kernel-lib/src/evals/index.js';
import { openSession } from '../../kernel-lib/src/session/index.js';
import { loadProject, projectSources } from '../../kernel-lib/src/session/project.js';
import { databaseFolder, sharedData } from '../support/benchmark-data.js';

const { values: options, positionals: sets } = parseArgs({
  allowPositionals: true,
  options: {
    python: { type: 'string', default: 'python' },
    out: { type: 'string', default: 'tests/output/peers' },
    model: { type: 'string', default: 'smollm2:1.7b' },
    systems: { type: 'string', default: 'askbook,plain,langchain,vanna' },
  },
});
const EXAMPLES_DAY = '2026-03-18';
const beside = (path) => fileURLToPath(new URL(path, import.meta.url));

async function evaluate(settings, input) {
  const session = openSession(settings);
  const answer = await session.run('eval', input).finally(() => session.close());
  if (!answer.summary) throw new Error(answer.text);
  return answer;
}

async function exampleSuite(name, sample) {
  const project = beside(`../../semantic/${name}`);
  const [source] = await projectSources(await loadProject(project), EXAMPLES_DAY);
  const input = { file: beside(`new-wordings/${name}.yaml`), sample };
  return { name, settings: { project, today: EXAMPLES_DAY }, input, sourceOf: () => source };
}

/** A set is one suite, except the everyday questions and the examples: one for each database. */
async function suitesOf(set) {
  const [name, sample, database] = set.split(':');
  const half = Number(sample) / 2 || undefined;
  if (name === 'examples')
    return [await exampleSuite('retail', half), await exampleSuite('vpn', half)];
  if (name === 'everyday')
    return ['chinook', 'nycflights13'].map((db) => ({
      name: db,
      settings: { db: [databaseFolder('datasets', db)] },
      input: { file: beside(`everyday/${db}.yaml`), sample: half },
      sourceOf: () => databaseFolder('datasets', db),
    }));
  const folder = join(sharedData, 'evals', name);
  const { questions } = await readQuestionSet(folder);
  const input = { set: folder, answerable: true, database, sample: Number(sample) || undefined };
  return [{ name, input, questions, sourceOf: (db) => databaseFolder(name, db) }];
}

async function scoreOf(system, { name, settings, input, questions = [], sourceOf }) {
  const kept = join(options.out, `${name}-${system}.jsonl`);
  if (system === 'askbook') {
    const replies = join(options.out, 'replies');
    const recording = { record: kept, resume: existsSync(kept), replies };
    return evaluate({ ...settings, model: `ollama:${options.model}` }, { ...input, ...recording });
  }
  const chosen = await evaluate({ ...settings, model: 'none' }, input);
  const asked = chosen.questions.map(({ id, question, database }) => {
    const { definitions = [], today = settings?.today } =
      questions.find((it) => it.id === id) ?? {};
    return { id, question, definitions, today, source: sourceOf(database) };
  });
  const list = join(options.out, `${name}.json`);
  writeFileSync(list, JSON.stringify(asked));
  const env = { ...process.env, PEER_MODEL: options.model, ANONYMIZED_TELEMETRY: 'False' };
  execFileSync(options.python, [beside('peers/answer.py'), system, list, kept], { env });
  return evaluate({ ...settings, model: 'none' }, { ...input, answers: kept });
}

mkdirSync(options.out, { recursive: true });
const table = [];
for (const set of sets)
  for (const system of options.systems.split(',')) {
    const scored = [];
    for (const suite of await suitesOf(set))
      scored.push(...(await scoreOf(system, suite)).questions);
    const count = (outcome) => scored.filter((each) => each.outcome === outcome).length;
    const waits = scored.map(({ waitMs }) => waitMs).sort((a, b) => a - b);
    const [right, wrong, declined] = ['right', 'wrong', 'declined'].map(count);
    table.push({ set, system, right, wrong, declined, medianMs: waits[waits.length >> 1] });
    console.log(JSON.stringify(table.at(-1)));
  }
console.table(table);
