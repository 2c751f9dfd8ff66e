import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { readXlsx } from 'hucre/xlsx';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { SHOP } from '../integration/card/shop.js';
import { hasBrowser, launchBrowser } from '../support/browser.js';
import { startLab } from '../support/jupyter.js';
import { clickOn, hoverOver, openNotebook, writeNotebook } from './notebook-page.js';

const IMAGE = '<img src=x onerror="window.ran=1">';
const CELLS = {
  connect: '%connect --project shop',
  regions: '%ask revenue by region',
  long: `%sql --row-cap 300 SELECT 9007199254740990 + range AS big, '=' || range AS note, '00' || range AS zip, DATE '2026-01-01' - range::int AS day FROM range(500)`,
  periods: `await metrics({ measures: [{ member: 'sales.revenue' }], dimensions: [{ member: 'sales.at', grain: 'month' }], calculations: [{ kind: 'previous', measure: 0, offset: 'month' }] })`,
  scripts: `%sql SELECT place, sum(n) AS sales FROM (VALUES ('北京市朝阳区建国门外大街一号国际贸易中心第三期写字楼', 5200), ('القاهرة (مصر) 2', 4100), ('${IMAGE}', 900), (NULL, 300)) t(place, n) GROUP BY 1`,
  many: `%sql SELECT DATE '2026-01-01' + (range % 20)::int AS day, 'city ' || range // 20 AS city, sum(range + range * 37 % 23) AS sales FROM range(240) GROUP BY ALL`,
  large: `%sql --row-cap 100000 SELECT TIMESTAMP '2026-01-01' + to_minutes(range) AS at, sin(range / 3000) + range * 37 % 23 / 99 AS level FROM range(100000)`,
  question: `%ask revenue by ${IMAGE}`,
  other: '%connect other.csv',
};
const at = (name) => Object.keys(CELLS).indexOf(name);
const eventually = (read) => expect.poll(read, { timeout: 60_000 });

describe.skipIf(!hasBrowser)('the answer card', () => {
  const folder = mkdtempSync(join(tmpdir(), 'askbook-card-'));
  let lab, browser, notebook, page;

  beforeAll(async () => {
    for (const [name, text] of Object.entries(SHOP)) {
      mkdirSync(dirname(join(folder, 'shop', name)), { recursive: true });
      writeFileSync(join(folder, 'shop', name), text);
    }
    writeFileSync(join(folder, 'other.csv'), 'n\n1\n');
    writeNotebook(folder, 'card.ipynb', Object.values(CELLS));
    [lab, browser] = await Promise.all([
      startLab({ cwd: folder, env: { ASKBOOK_MODEL: 'none' } }),
      launchBrowser(),
    ]);
    notebook = await openNotebook(browser, lab, 'card.ipynb', { height: 5600 });
    ({ page } = notebook);
    await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
    for (const name of ['connect', 'regions', 'long']) await notebook.run(at(name));
  });

  afterAll(async () => {
    await Promise.all([browser?.close(), lab?.stop()]);
    rmSync(folder, { recursive: true, force: true });
  });

  const card = (name) => notebook.cell(at(name)).locator('.ab-card');
  const button = (name, label) => card(name).getByRole('button', { name: label, exact: true });
  const column = (name, number) => card(name).locator(`td:nth-child(${number})`).allInnerTexts();
  const status = (name) => card(name).locator('.ab-status').innerText();
  const item = (label) => page.locator('.lm-Menu').getByText(label, { exact: true });
  const style = (name, label) => card(name).getByLabel('Chart type').selectOption({ label });
  async function download(name, label) {
    const [file] = await Promise.all([page.waitForEvent('download'), button(name, label).click()]);
    return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
  }

  test('sorts and pages by keyboard, and says which rows it sorted', async () => {
    await button('long', 'big').focus();
    await page.keyboard.press('Enter');
    await page.keyboard.press('Space');
    expect((await column('long', 1)).slice(0, 2)).toEqual([
      '9,007,199,254,741,089',
      '9,007,199,254,741,088',
    ]);
    expect(await card('long').locator('.ab-part').innerText()).toContain(
      'Only the first 100 of more than 300 rows are sorted, not the whole result.',
    );
    await button('long', 'Next page').focus();
    await page.keyboard.press('Enter');
    await page.keyboard.press('Enter');
    expect(await card('long').locator('.ab-pager span').innerText()).toBe('51–75 of 100');
    await button('long', 'Load 300 rows').click();
    await eventually(() => card('long').locator('.ab-part').innerText()).toContain(
      'first 300 of more than 300',
    );
    expect((await column('long', 2))[0]).toBe('=249');
  });

  test('copies what is sorted, safe for a spreadsheet', async () => {
    await button('long', 'Copy').click();
    const lines = (await page.evaluate(() => navigator.clipboard.readText())).split(/\r?\n/);
    expect(lines.slice(0, 2)).toEqual([
      'big\tnote\tzip\tday',
      `"\t9007199254741289"\t"'=299"\t"\t00299"\t2025-03-08`,
    ]);
    expect(await status('long')).toContain('Copied the first 300 of more than 300 rows');
  });

  test('downloads every row, past the row cap', async () => {
    const csv = await download('long', 'Download CSV');
    expect(csv.bytes.toString().trimEnd().split('\r\n')).toHaveLength(501);
    const { sheets } = await readXlsx((await download('long', 'Download Excel')).bytes);
    expect(sheets[0].rows.at(-1)).toEqual([
      '9007199254741489',
      '=499',
      '00499',
      new Date('2024-08-20'),
    ]);
    expect((await download('regions', 'Download CSV')).name).toBe('revenue-by-region.csv');
  });

  test('drills down from a bar by pointer and by keyboard, and leads back', async () => {
    await clickOn(card('regions'), '.barlayer .point');
    await item('Break down by').click();
    await item('Channel').waitFor();
    expect(await page.locator('.lm-Menu').last().innerText()).not.toMatch(/Manager|Code/);
    await page.screenshot({
      path: notebook.screenshotPath('card-drill-menu.png'),
      clip: { x: 0, y: 0, width: 1400, height: 900 },
    });
    await item('Channel').click();
    await eventually(() => column('regions', 2)).toEqual(['€1,955', '€320', '€203']);
    expect(await card('regions').locator('.ab-pill').allInnerTexts()).toEqual([
      'from your definitions',
      'no model',
    ]);

    await eventually(() => card('regions').locator('.barlayer .point').count()).toBe(3);
    await card('regions').locator('.ab-chart').focus();
    for (const key of ['ArrowDown', 'End']) await page.keyboard.press(key);
    await eventually(() => card('regions').locator('.hovertext').textContent()).toBe(
      'Channel: shopRevenue: €203',
    );
    await page.keyboard.press('Enter');
    await item('Show its rows').waitFor();
    for (const key of ['ArrowUp', 'Enter']) await page.keyboard.press(key);
    await eventually(async () => (await column('regions', 1)).sort()).toEqual(['10', '3', '5']);
    expect(await card('regions').locator('.ab-trail li').allInnerTexts()).toEqual([
      'revenue by region',
      'West by Channel',
      'Rows of shop',
    ]);
    await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    await eventually(() => column('regions', 1)).toEqual(['West', 'East']);
  });

  test('changes the chart type, and filters to a slice', async () => {
    await style('regions', 'Pie');
    await eventually(() => card('regions').locator('.slice').count()).toBe(2);
    await clickOn(card('regions'), '.slice .surface', { down: 0.9 });
    await item('Filter to West').click();
    await eventually(() => card('regions').locator('.ab-headline dd').allInnerTexts()).toEqual([
      'West',
      '€2,478',
    ]);
    await button('regions', 'revenue by region').click();
    await eventually(() => card('regions').locator('.slice').count()).toBe(2);
  });

  test('draws two periods, and drills down from a point', async () => {
    const shown = await notebook.run(at('periods'));
    await eventually(() => shown.locator('.legendtext').allTextContents()).toEqual([
      'Revenue',
      'Revenue, previous month',
    ]);
    expect(await hoverOver(shown, '.scatterlayer .point')).toBe('Month: Jan 2026Revenue: €10');
    expect(await column('periods', 4)).toContain('+€120');
    await clickOn(shown, '.scatterlayer .point');
    await item('Show its rows').click();
    await eventually(() => shown.locator('.ab-trail').innerText()).toContain('Rows of Jan 2026');
    await button('periods', 'Result').click();
  });

  test('shows any script and markup as text, in the menu and breadcrumb too', async () => {
    const shown = await notebook.run(at('scripts'));
    await eventually(() => shown.locator('.ytick').allTextContents()).toEqual([
      expect.stringMatching(/^北京市.*…$/),
      '\u2068القاهرة (مصر) 2\u2069',
      expect.stringMatching(/^<img src=x/),
      'NULL',
    ]);
    await clickOn(shown, '.barlayer .point:nth-child(3)');
    await item(`Filter to ${IMAGE}`).click();
    await eventually(() => shown.locator('.ab-trail').innerText()).toContain(IMAGE);
    expect(await (await notebook.run(at('question'))).locator('img').count()).toBe(0);
    expect(await shown.locator('img').count()).toBe(0);
    expect(await page.evaluate(() => window.ran)).toBeUndefined();
    await button('scripts', 'Result').click();
  });

  test('folds many series into Other, and thins 100,000 points', async () => {
    const many = await notebook.run(at('many'));
    await eventually(async () =>
      (await many.locator('.legendtext').allTextContents()).slice(7),
    ).toEqual(['Other']);
    const large = await notebook.run(at('large'));
    await large.locator('.js-line').waitFor({ state: 'attached' });
    expect(await large.locator('.ab-chart').evaluate(({ data }) => data[0].x.length)).toBeLessThan(
      4100,
    );
    expect(await large.innerText()).toContain('highest and lowest of every 50 points');
  });

  test('lists the models, and marks an answer as verified', async () => {
    await button('regions', 'no model').click();
    await item('no model').waitFor();
    await page.keyboard.press('Escape');
    await button('regions', 'Mark as verified').click();
    await page.keyboard.press('Enter');
    await eventually(() => status('regions')).toContain('is a verified query');
    expect(readFileSync(join(folder, 'shop/verified.yaml'), 'utf8')).toContain('revenue by region');
  });

  test('fits both themes and a narrow window', async () => {
    await notebook.screenshot('card-light.png');
    await notebook.menu('Settings', 'Theme', 'JupyterLab Dark');
    const svg = card('many').locator('.main-svg').first();
    await eventually(() => svg.evaluate((node) => getComputedStyle(node).backgroundColor)).toBe(
      'rgb(17, 17, 17)',
    );
    await page.locator('#jupyterlab-splash').waitFor({ state: 'detached' });
    await notebook.screenshot('card-dark.png');
    await page.setViewportSize({ width: 700, height: 8000 });
    await eventually(async () => Number(await svg.getAttribute('width'))).toBeLessThan(450);
    await notebook.screenshot('card-narrow.png');
    const spills = (cards) => cards.filter((one) => one.scrollWidth > one.clientWidth + 1).length;
    expect(await page.locator('.ab-card').evaluateAll(spills)).toBe(0);
    await page.setViewportSize({ width: 1400, height: 5600 });
  });

  test('inserts a drill-down into the notebook, as a cell that gives it again', async () => {
    await clickOn(card('periods'), '.scatterlayer .point');
    await item('Filter to Jan 2026').click();
    await button('periods', 'Insert into notebook').click();
    const added = notebook.cell(at('periods') + 1);
    await added.locator('.ab-sql').waitFor();
    expect(await added.innerText()).toMatch(/await metrics\([^]*2026-01-01 to 2026-01-31[^]*€10/);
  });

  test('asks before it runs an answer on other data', async () => {
    await notebook.run(at('other') + 1);
    await button('long', 'Download CSV').click();
    await eventually(() => status('long')).toContain(
      'came from data, but the kernel is now on other.csv',
    );
    await download('long', 'Use other.csv');
    await eventually(() => status('long')).toContain('This ran on other.csv');
  });

  test('with no kernel, a saved copy still sorts, pages and redraws', async () => {
    await notebook.menu('Kernel', 'Shut Down Kernel');
    await card('long').locator('.ab-off').first().waitFor();
    const file = join(folder, 'card.ipynb');
    await page.keyboard.press('ControlOrMeta+s');
    await eventually(() => readFileSync(file, 'utf8')).toContain('Connected to other.csv');
    expect(readFileSync(file).length).toBeLessThan(700_000);
    // A copy that JupyterLab has not signed is untrusted.
    const { cells, metadata, ...saved } = JSON.parse(readFileSync(file, 'utf8'));
    const kept = cells.slice(0, at('long') + 1);
    writeFileSync(join(folder, 'copy.ipynb'), JSON.stringify({ ...saved, metadata, cells: kept }));
    await notebook.open('copy.ipynb');
    await button('regions', 'Download CSV').click();
    await eventually(() => status('regions')).toMatch(/needs a running|%connect cell/);
    await notebook.menu('Kernel', 'Shut Down Kernel');
    await card('long').locator('.ab-off').first().waitFor();

    await button('long', 'day').click();
    await button('long', 'Last page').click();
    expect((await column('long', 4)).at(-1)).toBe('2026-01-01');
    await style('regions', 'Columns');
    await eventually(() => card('regions').locator('.xtick').allTextContents()).toEqual([
      'West',
      'East',
    ]);
    await button('regions', 'Download CSV').click();
    expect(await status('regions')).toContain('needs a running Askbook kernel');
  });

  test('opens the SQL for editing without the row cap in it', async () => {
    expect(await card('long').locator('.ab-sql').innerText()).toMatch(/LIMIT 301[^]*Askbook added/);
    await button('long', 'Edit as SQL').click();
    const editor = notebook.cell(at('long') + 1).locator('.cm-content');
    await eventually(() => editor.innerText()).toMatch(/^%%sql\nSELECT 9007.*range\(500\)$/);
    expect(notebook.errors).toEqual([]);
  });
});
