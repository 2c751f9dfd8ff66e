// Right, wrong and declined answers on a public question set, with no project.
//   npx tsx tests/benchmarks/accuracy.ts --model none
//   npx tsx tests/benchmarks/accuracy.ts --model embedded --sample 30
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { EmbeddedModel } from '../../kernel-lib/src/models/embedded/embedded-model.js';
import { openSession } from '../../kernel-lib/src/session/index.js';
import { databaseFolder, readQuestions } from '../support/benchmark-data.js';
import { holdsRows } from '../support/same-answer.js';

const { values: options } = parseArgs({
  options: {
    model: { type: 'string', default: 'none' },
    set: { type: 'string', default: 'spider' },
    databases: { type: 'string' },
    sample: { type: 'string' },
    generate: { type: 'boolean' },
    unflagged: { type: 'boolean' },
    replies: { type: 'string' },
    show: { type: 'string', default: '' },
  },
});

/** Keeps the embedded model's replies by prompt, so that a change to a check needs no new inference. */
function keepReplies(folder) {
  mkdirSync(folder, { recursive: true });
  const { reply, readAhead } = EmbeddedModel.prototype;
  let prefix;
  EmbeddedModel.prototype.readAhead = async (messages) => void (prefix = messages);
  EmbeddedModel.prototype.reply = async function (request) {
    const file = join(folder, createHash('sha256').update(JSON.stringify(request)).digest('hex'));
    if (existsSync(file)) return JSON.parse(readFileSync(file, 'utf8'));
    if (prefix) await readAhead.call(this, prefix);
    const written = await reply.call(this, request);
    writeFileSync(file, JSON.stringify(written));
    return written;
  };
}

function chosenQuestions() {
  const all = readQuestions(options.set)
    .filter(({ flags }) => !options.unflagged || flags.length === 0)
    .filter(({ db }) => options.databases?.split(',').includes(db) ?? true);
  if (!options.sample) return all;
  const marked = all.filter(({ sample }) => sample !== false);
  const count = Math.min(Number(options.sample), marked.length);
  return Array.from({ length: count }, (_, at) => marked[Math.floor((at * marked.length) / count)]);
}

function outcomeOf(answer, { expected, ordered, flags }) {
  if (answer.status !== 'answered' || answer.sql === null) return 'declined';
  const inOrder = ordered && !flags.includes('tiedOrder');
  return expected.some(({ rows }) => holdsRows(answer.rows, rows, inOrder)) ? 'right' : 'wrong';
}

if (options.replies) keepReplies(options.replies);
const session = openSession({ model: options.model });
const counts = {};
const waits = [];
let connected;
for (const question of chosenQuestions()) {
  if (question.db !== connected)
    await session.run('connect', { sources: [databaseFolder(options.set, question.db)] });
  connected = question.db;
  const answer = await session.run('ask', {
    question: question.question,
    generate: options.generate,
  });
  const outcome = outcomeOf(answer, question);
  for (const rung of ['all', answer.trust ?? []].flat()) {
    counts[rung] ??= { right: 0, wrong: 0, declined: 0 };
    counts[rung][outcome]++;
  }
  waits.push(answer.timings.totalMs);
  if (!options.show.includes(outcome) && answer.status !== 'failed') continue;
  const oneLine = (sql) => (sql ?? '').replace(/\s+/g, ' ').replace(/ LIMIT 10001$/, '');
  console.log(`${outcome} ${question.flags.join()} [${question.db}] ${question.question}`);
  console.log(
    `    gold: ${oneLine(question.gold[0])}\n    ours: ${oneLine(answer.sql ?? answer.withheldSql)}`,
  );
  if (outcome === 'declined') console.log(`    ${oneLine(answer.text).slice(0, 330)}`);
}
await session.close();
console.table(counts);
console.log(`Median wait: ${waits.sort((a, b) => a - b)[waits.length >> 1]} ms`);
