// The wait for a first answer from a new process, on a database that was seen before.
//   npm run build && npx tsx tests/benchmarks/first-answer.ts --python PYTHON [--sample 10]
// PYTHON is as for peers.ts. Ollama has the model loaded, and the system's own schema in its cache.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { parse } from 'yaml';
import { layout } from '../../kernel-lib/setup/layout.js';
import { selectQuestions } from '../../kernel-lib/src/evals/index.js';
import { databaseFolder } from '../support/benchmark-data.js';

const { values: options } = parseArgs({
  options: {
    python: { type: 'string', default: 'python' },
    model: { type: 'string', default: 'smollm2:1.7b' },
    systems: { type: 'string', default: 'askbook,plain,langchain,vanna' },
    sample: { type: 'string', default: '10' },
  },
});
const beside = (path) => fileURLToPath(new URL(path, import.meta.url));
const folder = databaseFolder('datasets', 'chinook');
const scratch = mkdtempSync(join(tmpdir(), 'askbook-first-answer-'));
const env = { ...process.env, PEER_MODEL: options.model, ASKBOOK_CACHE: join(scratch, 'cache') };
const all = parse(readFileSync(beside('everyday/chinook.yaml'), 'utf8')).questions;
const questions = selectQuestions(all, { sample: Number(options.sample) });

/** The program and arguments by which a system answers one question. */
function commandOf(system, question, ...askbookOptions) {
  const where = ['--db', folder, '--model', `ollama:${options.model}`, '--json'];
  if (system === 'askbook')
    return [process.execPath, layout().bundle, 'ask', question, ...where, ...askbookOptions];
  const [list, answers] = ['asked.json', 'answers.jsonl'].map((name) => join(scratch, name));
  writeFileSync(list, JSON.stringify([{ id: 'first', question, source: folder, definitions: [] }]));
  rmSync(answers, { force: true });
  return [options.python, beside('peers/answer.py'), system, list, answers];
}

function time([program, ...args]) {
  const started = performance.now();
  const { status, stderr } = spawnSync(program, args, { cwd: scratch, env, encoding: 'utf8' });
  // Askbook exits with 3 when it declines.
  if (status !== 0 && status !== 3) throw new Error(`${program} failed: ${stderr}`);
  return Math.round(performance.now() - started);
}

try {
  for (const system of options.systems.split(',')) {
    time(commandOf(system, 'How many genres are there?', '--generate'));
    const waits = questions.map(({ question }) => time(commandOf(system, question)));
    waits.sort((a, b) => a - b);
    console.log(JSON.stringify({ system, medianMs: waits[waits.length >> 1], waits }));
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
