// What large results cost a card: npx tsx tests/benchmarks/card.ts, after `npm run setup`.
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openNotebook, writeNotebook } from '../browser/notebook-page.js';
import { launchBrowser } from '../support/browser.js';
import { startLab } from '../support/jupyter.js';

const minute = "TIMESTAMP '2026-01-01' + to_minutes(range) AS minute";
const points = (items) => `%sql --row-cap 100000 SELECT ${items} FROM range(100000)`;
const orders = (rows) =>
  `%sql SELECT range AS id, ${minute}, 'customer ' || range % 9973 AS customer, md5(range::text) AS note,` +
  ` range % 7 AS quantity, random() * 500 AS amount, range % 2 = 0 AS paid, 'EUR' AS currency FROM range(${rows})`;
const CELLS = {
  'first chart': "%sql FROM (VALUES ('a', 1), ('b', 2)) t(label, n)",
  'line of 100,000': points(`${minute}, sin(range / 900) + random() AS level`),
  'with gaps': points(`${minute}, if(random() < 0.3, NULL, random()) AS level`),
  'scatter of 100,000': points('random() AS width, random() AS height'),
  '100,000 rows': orders(100_000),
  '1,000,000 rows': orders(1_000_000),
  'a billion rows': orders(1_000_000_000),
};

const cwd = mkdtempSync(join(tmpdir(), 'askbook-card-'));
writeNotebook(cwd, 'large.ipynb', Object.values(CELLS));
const lab = await startLab({ cwd, env: { ASKBOOK_MODEL: 'none' } });
const browser = await launchBrowser();
try {
  const { page, run, cell } = await openNotebook(browser, lab, 'large.ipynb');
  page.setDefaultTimeout(300_000);
  await page.evaluate(`window.tasks = [];
    new PerformanceObserver((list) => tasks.push(...list.getEntries().map((task) => task.duration)))
      .observe({ type: 'longtask' })`);
  const results = {};
  async function time(name, work) {
    await page.evaluate('tasks.length = 0');
    const started = performance.now();
    const note = (await work()) ?? '';
    const ms = Math.round(performance.now() - started);
    await page.evaluate('new Promise((done) => requestAnimationFrame(() => setTimeout(done)))');
    results[name] = {
      ms,
      'longest freeze, ms': await page.evaluate('Math.max(0, ...tasks)'),
      note,
    };
  }
  const press = (at, name) => cell(at).getByRole('button', { name }).first().click();
  const names = Object.keys(CELLS);
  for (const at of [0, 1, 2, 3])
    await time(names[at], async () =>
      (await run(at)).locator('.trace').first().waitFor({ state: 'attached' }),
    );
  await time('load 100,000 rows', async () => {
    await press(1, /^Load/);
    await cell(1).getByText('1–10 of 100,000').waitFor();
  });
  await time('sort them', () => press(1, 'level'));
  await time('turn a page', () => press(1, 'Next page'));
  for (const at of [4, 5]) {
    await run(at);
    for (const format of ['CSV', 'Excel'])
      await time(`${names[at]} as ${format}`, async () => {
        const [file] = await Promise.all([page.waitForEvent('download'), press(at, format)]);
        return `${(statSync(await file.path()).size / 1e6).toFixed(1)} MB`;
      });
  }
  await run(6);
  await time('refuse a billion rows', async () => {
    await press(6, 'CSV');
    await cell(6).getByText('a download holds').waitFor();
  });
  console.table(results);
} finally {
  await Promise.all([browser.close(), lab.stop()]);
  rmSync(cwd, { recursive: true, force: true });
}
