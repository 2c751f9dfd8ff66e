// Times a replay, a new pin and a verified answer in a warm session: npx tsx tests/benchmarks/replay.ts
import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { openSession } from '../../kernel-lib/src/session/index.js';

const RETAIL = fileURLToPath(new URL('../../semantic/retail', import.meta.url));
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const numbers = (count) => Array.from({ length: count }, (_, at) => at + 1);

const entry = (question, count, rest = '') => `  - question: ${question}
    day: 2026-03-15
    plan:
      measures:
        - { member: order_lines.revenue }
      dimensions:
        - { member: products.product_name }
      limit: { count: ${count} }
${rest}`;
const PIN = '    data: project .\n    trust: compiled\n';

const results = [];
for (const size of [10, 100, 1000]) {
  const folder = mkdtempSync(join(tmpdir(), 'askbook-replay-'));
  cpSync(RETAIL, folder, { recursive: true });
  const pins = numbers(size).map((n) => entry(`top ${n} products by revenue`, n, PIN));
  const verified = numbers(size).map((n) => entry(`the ${n} flagship products by sales`, n));
  writeFileSync(join(folder, 'askbook.pins.yaml'), `version: 1\npins:\n${pins.join('\n')}`);
  writeFileSync(join(folder, 'verified.yaml'), `version: 1\nverified:\n${verified.join('\n')}`);
  const session = openSession({ cwd: folder, notebookFolder: folder, model: 'none' });

  /** Milliseconds beyond those of the query itself. */
  async function overhead(question) {
    const { status, text, timings } = await session.run('ask', { question });
    if (status !== 'answered') throw new Error(text);
    return timings.totalMs - timings.executeMs;
  }
  async function typical(questionOf) {
    const times = [];
    for (const n of numbers(9)) times.push(await overhead(questionOf(n)));
    return median(times);
  }
  await session.run('metrics', { names: ['revenue'] });
  results.push({
    'pins, and verified queries': size,
    'first question': await overhead('top 1 products by revenue'),
    replay: await typical((n) => `top ${n} products by revenue`),
    'new pin': await typical((n) => `revenue by channel in the last ${n} weeks`),
    'verified, and pinned': await typical((n) => `${n} flagship products by revenue?`),
  });
  await session.close();
  rmSync(folder, { recursive: true });
}
console.table(results);
