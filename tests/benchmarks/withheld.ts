// How many right queries the agent withholds: a scripted model replies with each question's gold query.
//   npx tsx tests/benchmarks/withheld.ts --set defog
//   npx tsx tests/benchmarks/withheld.ts --set spider --databases world_1,flight_2 --show withheld
// With --swap it replies with the gold query of another question, which ought to be withheld.
import { parseArgs } from 'node:util';
import { openSession } from '../../kernel-lib/src/session/index.js';
import { databaseFolder, readQuestions } from '../support/benchmark-data.js';
import { startScriptedModel } from '../support/scripted-model.js';

const { values: options } = parseArgs({
  options: {
    set: { type: 'string', default: 'spider' },
    databases: { type: 'string' },
    swap: { type: 'boolean' },
    show: { type: 'string', default: '' },
  },
});

const questions = readQuestions(options.set)
  .filter(
    ({ db, goldDuckdb }) => goldDuckdb && (options.databases?.split(',').includes(db) ?? true),
  )
  .sort((a, b) => a.db.localeCompare(b.db));

/** The next question on the same database that has another answer: often a near miss. */
function neighbourOf(at) {
  const rowsOf = ({ expected }) => JSON.stringify(expected[0]?.rows);
  const own = questions[at];
  return questions.slice(at + 1).find((it) => it.db === own.db && rowsOf(it) !== rowsOf(own));
}

let gold;
const model = await startScriptedModel(() => `\`\`\`sql\n${gold}\n\`\`\``);
const env = { ...process.env, ASKBOOK_MODEL: undefined, ...model.env };
const counts = { 'at once': 0, confirmed: 0, withheld: 0, other: 0 };

function outcomeOf({ status, code }, calls) {
  if (status === 'answered') return calls > 1 ? 'confirmed' : 'at once';
  return status === 'clarify' && code === 'unverified' ? 'withheld' : 'other';
}

const today = questions.find((question) => question.today)?.today;
const session = openSession({ env, today });
let connected;
for (const [at, { db, question, instructions, flags }] of questions.entries()) {
  if (db !== connected)
    await session.run('connect', { sources: [databaseFolder(options.set, db)] });
  connected = db;
  gold = (options.swap ? neighbourOf(at) : questions[at])?.goldDuckdb[0];
  if (!gold) continue;
  model.requests.length = 0;
  const answer = await session.run('ask', { question, generate: true });
  const outcome = outcomeOf(answer, model.requests.length);
  counts[outcome]++;
  if (!options.show.includes(outcome)) continue;
  const reasons = outcome === 'confirmed' ? answer.notices.join(' ') : answer.text;
  const lines = [
    `${outcome}${instructions ? '*' : ''} ${flags.join()} [${db}] ${question}`,
    gold,
    reasons,
  ];
  console.log(lines.map((line) => line.replace(/\s+/g, ' ')).join('\n    '));
}
await session.close();
await model.close();
console.table(counts);
