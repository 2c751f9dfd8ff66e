import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { OUTPUT_MIME } from '../../kernel-lib/src/protocol/index.js';
import { renderAnswer } from '../../kernel-lib/src/render/index.js';
import { hasBrowser, launchBrowser } from '../support/browser.js';
import { startLab } from '../support/jupyter.js';
import { startScriptedModel } from '../support/scripted-model.js';
import { day, result, scattered, times } from '../unit/render/tables.js';
import { clickOn, hoverOver, openNotebook, writeNotebook } from './notebook-page.js';

const MARKUP = '<a href="/">x</a>%{y}&lt;';
const IMAGE = '<img src=x onerror="window.ran=1">';
const TOWNS = result('city:text, n', [
  ['Lima', 1],
  ['Oslo', 2],
]);
const display = (text) => {
  const output = renderAnswer({ ...TOWNS, text }, { chart: true })[OUTPUT_MIME];
  return `live.raw('${OUTPUT_MIME}', ${JSON.stringify(output)});`;
};
const CELLS = {
  connect: '%connect trips.csv',
  number: '%sql SELECT count(*) AS trips FROM trips',
  ranking: '%sql SELECT city, count(*) AS trips FROM trips GROUP BY city',
  series: '%sql SELECT day, city, sum(km) AS km FROM trips GROUP BY ALL ORDER BY ALL',
  share: '%sql SELECT city, count(*) / 600 AS share FROM trips GROUP BY city',
  distribution: '%sql SELECT fare FROM trips',
  scatter: '%sql SELECT km, fare FROM trips',
  markup: `%sql SELECT * FROM (VALUES ('${MARKUP}', 9, 8), ('${IMAGE}', 3, 2)) t("<i>a</i>", "<b>b</b>", "%{x}")`,

  ask: '%ask what is the standard deviation of fare for each city?',
  draft: `import { newDisplay } from 'tslab'; const live: any = newDisplay(); ${display('Draft.')}`,
  update: display('Final.'),
};
const at = (name) => Object.keys(CELLS).indexOf(name);
const eventually = (read) => expect.poll(read, { timeout: 30_000 });

describe.skipIf(!hasBrowser)('JupyterLab', () => {
  const folder = mkdtempSync(join(tmpdir(), 'askbook-browser-'));
  let model, lab, browser, notebook, reply;

  beforeAll(async () => {
    const trips = times(600, (n) => {
      const km = Math.round(scattered(n) * 2) / 10 + 1;
      const city = ['Lima', 'Oslo', 'Oslo', 'Pune', 'Oslo', 'Pune'][n % 6];
      return [
        day(Math.floor(n / 30)),
        city,
        km.toFixed(1),
        (3 + km * 2 + scattered(n * n) / 9).toFixed(2),
      ];
    });
    writeFileSync(join(folder, 'trips.csv'), ['day,city,km,fare', ...trips].join('\n'));
    writeNotebook(folder, 'live.ipynb', Object.values(CELLS));
    const replied = new Promise((resolve) => (reply = resolve));
    // It declines to fill in a metric query, and writes SQL when the test lets it.
    model = await startScriptedModel(({ format }) => (format ? '{}' : replied));
    [lab, browser] = await Promise.all([
      startLab({ cwd: folder, env: model.env }),
      launchBrowser(),
    ]);
    notebook = await openNotebook(browser, lab, 'live.ipynb');
  });

  afterAll(async () => {
    await Promise.all([browser?.close(), lab?.stop(), model?.close()]);
    rmSync(folder, { recursive: true, force: true });
  });

  const card = (name) => notebook.cell(at(name)).locator('.ab-card');
  const plotlyRequests = () => notebook.requests.filter((url) => /\/plotly\./.test(url));

  test('shows a connection and a single number without loading Plotly', async () => {
    expect(await (await notebook.run(at('connect'))).innerText()).toContain('trips');
    const number = await notebook.run(at('number'));
    expect(await number.locator('.ab-headline dd').innerText()).toBe('600');
    expect(await number.locator('.ab-header').innerText()).toMatch(
      /no model\s+1 row · row cap 10,000/,
    );
    expect(await number.locator('.ab-sql code').innerText()).toContain('SELECT count(*) AS trips');
    expect(plotlyRequests()).toEqual([]);
  });

  test.each([
    ['ranking', 'Bar chart', '.barlayer .point', 3],
    ['series', 'Line chart', '.scatterlayer .js-line', 3],
    ['share', 'Pie chart', '.pielayer .slice', 3],
    ['distribution', 'Histogram', '.barlayer .trace', 1],
    ['scatter', 'Scatter plot', '.scatterlayer .point', 600],
  ])('draws a %s', async (name, label, marks, count) => {
    await notebook.run(at(name));
    await eventually(() => card(name).locator(marks).count()).toBe(count);
    expect(await card(name).locator('.ab-chart').getAttribute('aria-label')).toContain(label);
    expect(plotlyRequests()).toHaveLength(1);
  });

  test('sorts bars, shows values on hover, and offers no upload', async () => {
    expect(await card('ranking').locator('.ytick').allTextContents()).toEqual([
      'Oslo',
      'Pune',
      'Lima',
    ]);
    expect(await hoverOver(card('ranking'), '.point')).toBe('city: Oslotrips: 300');
    const buttons = await card('ranking').locator('.modebar-btn').all();
    const titles = await Promise.all(buttons.map((button) => button.getAttribute('data-title')));
    expect(titles).toEqual(['Reset axes', expect.stringMatching(/^Download plot/)]);
  });

  test('shows markup in values and names as text', async () => {
    const shown = await notebook.run(at('markup'));
    await shown.locator('.point').first().waitFor();
    expect(await shown.locator('td').first().innerText()).toBe(MARKUP);
    expect(await shown.locator('.ytick').first().textContent()).toBe(MARKUP);
    expect(await shown.locator('.legendtext').allTextContents()).toEqual(['<b>b</b>', '%{x}']);
    expect(await hoverOver(shown, '.point')).toBe(`<i>a</i>: ${MARKUP}<b>b</b>: 9`);
    expect(await shown.locator('img, a[href], a[*|href], b').count()).toBe(0);
    expect(await notebook.page.evaluate(() => window.ran)).toBeUndefined();
  });

  test("shows a question's steps, then its answer", async () => {
    const shown = await notebook.start(at('ask'));
    await eventually(() => model.requests.length).toBeGreaterThan(0);
    await shown.locator('.ab-steps li').first().waitFor();
    reply('SELECT city, stddev(fare) AS fare_stddev FROM trips GROUP BY city');
    await notebook.cell(at('ask')).locator('.jp-InputPrompt', { hasText: /\d/ }).waitFor();
    expect(await notebook.cell(at('ask')).innerText()).toContain('GROUP BY city');
    await eventually(() => shown.locator('.barlayer .point').count()).toBe(3);
    expect(await shown.locator('.ab-steps').count()).toBe(0);
    expect(await shown.locator('.ab-pill').allInnerTexts()).toEqual([
      'a lead to verify, not an anchor number',
      expect.stringMatching(/^local · scripted/),
    ]);
    await notebook.screenshot('answers-light.png');
  });

  test("keeps the warning on a drill-down from a model's SQL", async () => {
    await clickOn(card('ask'), '.barlayer .point');
    await notebook.page
      .locator('.lm-Menu')
      .getByText(/^Filter to/)
      .click();
    const back = card('ask').locator('.ab-trail button');
    await back.waitFor();
    expect(await card('ask').locator('.ab-pill').first().innerText()).toContain('a lead to verify');
    await back.click();
  });

  test('keeps the drawn chart when only the prose changes', async () => {
    const shown = await notebook.run(at('draft'));
    await shown.locator('.point').first().waitFor();
    await shown.locator('.ab-chart').evaluate((frame) => {
      frame.dataset.redraws = '0';
      frame.on('plotly_react', () => frame.dataset.redraws++);
    });
    await notebook.run(at('update'));
    await shown.getByText('Final.').waitFor();
    expect(await shown.locator('.ab-chart').getAttribute('data-redraws')).toBe('0');
  });

  test('follows the theme and the width', async () => {
    const svg = card('ranking').locator('.main-svg').first();
    const background = () => svg.evaluate((node) => getComputedStyle(node).backgroundColor);
    expect(await background()).toBe('rgb(255, 255, 255)');
    await notebook.menu('Settings', 'Theme', 'JupyterLab Dark');
    await eventually(background).toBe('rgb(17, 17, 17)');
    await notebook.page.locator('#jupyterlab-splash').waitFor({ state: 'detached' });
    await notebook.screenshot('answers-dark.png');
    await notebook.page.setViewportSize({ width: 820, height: 6400 });
    await eventually(async () => Number(await svg.getAttribute('width'))).toBeLessThan(500);
    await notebook.screenshot('answers-narrow.png');
  });

  test('draws the saved charts after a reload', async () => {
    await notebook.page.keyboard.press('ControlOrMeta+s');
    await eventually(() => readFileSync(join(folder, 'live.ipynb'), 'utf8')).toContain(
      'stddev(fare)',
    );
    await notebook.page.reload();
    await eventually(() => notebook.page.locator('.ab-chart .plot-container').count()).toBe(8);
  });

  test('asks for nothing outside this machine', () => {
    const outside = notebook.requests.filter(
      (url) => !/^(data:|blob:|\w+:\/\/127\.0\.0\.1:)/.test(url),
    );
    expect(notebook.requests.length).toBeGreaterThan(10);
    expect(outside).toEqual([]);
    expect(notebook.errors).toEqual([]);
  });
});
