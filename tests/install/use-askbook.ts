import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as xlsx from '@e965/xlsx';
import { expect } from 'vitest';
import { layout } from '../../kernel-lib/setup/layout.js';
import { launchBrowser } from '../support/browser.js';

const SALES = [
  ['country', 'amount'],
  ['PK', 10],
  ['DE', 20],
  ['PK', 5],
];

function workbook(bookType) {
  const book = xlsx.utils.book_new(xlsx.utils.aoa_to_sheet(SALES), 'sales');
  return xlsx.write(book, { type: 'buffer', bookType });
}

function notebook(...sources) {
  const cell = { cell_type: 'code', metadata: {}, outputs: [], execution_count: null };
  return JSON.stringify({
    nbformat: 4,
    nbformat_minor: 5,
    metadata: { kernelspec: { name: 'askbook', display_name: 'Askbook', language: 'typescript' } },
    cells: sources.map((source, at) => ({ ...cell, id: `c${at}`, source })),
  });
}

/** From a workbook to a project, a question and a notebook, in a new folder. */
export async function useOwnData(user, askbook, name, env = {}) {
  const cwd = await user.folder(name, {
    'ventes été.xlsx': workbook('xlsx'),
    'old.xls': workbook('biff8'),
    'good.ipynb': notebook(
      "const asked = await ask('total amount by country');",
      'const { columns, chart } = asked;',
      "plot(asked, { kind: 'bar' });\nconsole.log('sum', asked.rows.length, asked.status);",
    ),
    // Were the declarations missing from the package, these would pass as `any`.
    'mistyped.ipynb': notebook(
      "const one = await sql('SELECT 1 AS n');",
      "one.noSuchField; plot(one, { kind: 'noSuchKind' });\nconst q: Askbook.MetricQuery = { measures: [{ member: 'a', aggregate: 'noSuchAggregate' }] };",
    ),
  });
  const run = (args, code = 0) => user.run([...askbook, ...args], { cwd, env, code });
  const json = async (...args) => (await run([...args, '--json'])).json();

  expect((await json('load', 'old.xls')).tables).toMatchObject([{ rowCount: 3 }]);
  await run(['init', '--db', 'ventes été.xlsx']);
  expect((await json('sql', 'SELECT 6 * 7')).rows).toEqual([[42]]);
  expect((await json('ask', 'total amount in Pakistan')).rows).toEqual([[15]]);
  await run(['run', 'good.ipynb']);
  const executed = readFileSync(join(cwd, 'good.executed.ipynb'), 'utf8');
  expect(executed).toContain('sum 2 answered');
  expect(executed).toMatch(/<svg|data:image/);
  const { stderr, stdout } = await run(['run', 'mistyped.ipynb'], 1);
  const refused = readFileSync(join(cwd, 'mistyped.executed.ipynb'), 'utf8');
  const [{ evalue }] = JSON.parse(refused).cells.at(-1).outputs;
  expect(evalue, stdout + stderr).toMatch(/noSuchField[^]*noSuchKind[^]*noSuchAggregate/);
}

/** Opens the tour from the launcher of an empty folder, and runs it as far as its first chart. */
export async function takeTour(lab, screenshot) {
  const browser = await launchBrowser();
  try {
    const page = await browser.newPage({ viewport: { width: 1400, height: 900 } });
    page.setDefaultTimeout(120_000);
    await page.goto(`${lab.url}/lab?token=${lab.token}`);
    await page.locator('.jp-LauncherCard[data-category="Askbook"]', { hasText: /tour/i }).click();
    await page.getByText('Askbook | Idle').waitFor();
    const cells = page.locator('.jp-CodeCell');
    for (const cell of [cells.filter({ hasText: '%connect' }), cells.filter({ hasText: '%ask' })]) {
      await cell.first().locator('.cm-content').press('Control+Enter');
      await cell.first().locator('.jp-InputPrompt', { hasText: /\d/ }).waitFor();
    }
    await page.locator('.jp-OutputArea .main-svg').first().scrollIntoViewIfNeeded();
    const folder = join(layout().root, 'tests', 'output', 'screenshots');
    mkdirSync(folder, { recursive: true });
    await page.screenshot({ path: join(folder, screenshot) });
  } finally {
    await browser.close();
    await lab.stop();
  }
}
