import { expect, onTestFinished, test, vi } from 'vitest';
import { fenced } from '../../support/bookshop.js';
import { startScriptedModel } from '../../support/scripted-model.js';
import { makeShop } from './shop.js';

const QUESTIONS = 1000;
const AMOUNTS = [100, 200, 400];
const sum = (test) => AMOUNTS.filter(test).reduce((total, amount) => total + amount, 0);
const figure = (value) => new RegExp(`\\b${value}\\b`);

/** No two cells are alike, so that whatever is kept by question or by query would grow. */
function cellOf(at) {
  const floor = (50 + at * 0.3).toFixed(1);
  const over = (amount) => amount > floor;
  const byRule = [
    [`%ask revenue of orders with an amount over ${floor}`, figure(sum(over))],
    [`%ask revenue by region with an amount over ${floor}`, /East\W+400\b/],
    [`%ask revenue by month in the last ${at + 30} months`, figure(400)],
    [`last = %ask how many orders have an amount under ${1000 + at}?`, figure(3)],
    [`%ask what will the weather be on day ${at}?`, /Not answered/],
  ];
  const bySql = [`%sql SELECT sum(amount) FROM orders WHERE amount > ${floor}`, figure(sum(over))];
  const byModel = [`%ask --generate total amount of orders with an amount over ${floor}`, bySql[1]];
  if (at % 20 === 0) return byModel;
  if (at % 20 === 1) return byRule.at(-1);
  return at % 20 === 2 ? bySql : byRule[at % 4];
}

// Told by a signal, so that no cell loads the compiler, whose heap would hide a leak.
const REPORT = `data:text/javascript,import { writeSync } from 'node:fs';
  process.on('SIGUSR2', () => { gc(); gc(); writeSync(2, JSON.stringify(process.memoryUsage()) + ';') })`;

test.skipIf(process.platform === 'win32')(
  `${QUESTIONS} questions leave the memory of a kernel flat`,
  { timeout: 600_000 },
  async () => {
    const model = await startScriptedModel(({ messages }) => {
      const floor = /over ([\d.]+)/.exec(messages.findLast(({ role }) => role === 'user').content);
      return fenced(
        floor ? `SELECT sum(amount) FROM orders WHERE amount > ${floor[1]}` : 'SELECT 1',
      );
    });
    onTestFinished(model.close);
    const shop = await makeShop();
    const kernel = await shop.startKernel({
      launcher: ['--expose-gc', '--import', REPORT],
      env: { ...model.env, ASKBOOK_MODEL: 'ollama:scripted' },
    });
    const used = [];
    for (let at = 0; at < QUESTIONS; at++) {
      const [code, right] = cellOf(at);
      expect((await kernel.run(code)).text, code).toMatch(right);
      kernel.messages.length = 0;
      if ((at + 1) % (QUESTIONS / 4) !== 0) continue;
      kernel.child.kill('SIGUSR2');
      used.push(JSON.parse(await vi.waitUntil(() => kernel.log().split(';')[used.length], 60_000)));
    }
    const grown = (kind) => (used.at(-1)[kind] - used[0][kind]) / 2 ** 20;
    // Each question adds a pin, of some kilobytes.
    expect(grown('heapUsed')).toBeLessThan(8);
    expect(grown('rss')).toBeLessThan(100);
  },
);
