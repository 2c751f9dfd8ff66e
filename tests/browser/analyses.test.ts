import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { readXlsx } from 'hucre/xlsx';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { OUTPUT_MIME } from '../../kernel-lib/src/protocol/index.js';
import { renderAnswer } from '../../kernel-lib/src/render/index.js';
import { hasBrowser, launchBrowser } from '../support/browser.js';
import { startLab } from '../support/jupyter.js';
import { analysis, forecast, twoSteps, waterfall } from '../unit/render/analyses.js';
import { result } from '../unit/render/tables.js';
import { clickOn, hoverOver, openNotebook, writeNotebook } from './notebook-page.js';
import { eventually } from './sidebar-page.js';

const ANSWERS = [
  analysis(waterfall(1e6, [-9000, 3000, -500]), 300),
  analysis(waterfall(100, [-60, 10], { horizontal: true })),
  analysis(forecast()),
  twoSteps(),
];

const towns = renderAnswer(
  result('city:text, n', [
    ['Lima', 1],
    ['Oslo', 2],
  ]),
  { chart: true },
);
const output = towns[OUTPUT_MIME];
const changed = (changes) => ({ ...towns, [OUTPUT_MIME]: { ...output, ...changes } });
const EDITED = [
  { 'text/html': '<p id="probe">probe</p><script>window.ran = 1</script>' },
  changed({ chart: { ...output.chart, layout: { images: [{ source: '/picture.png' }] } } }),
  changed({ answer: { ...output.answer, text: { markup: '<img src=x onerror="window.ran=1">' } } }),
  changed({ version: 2 }),
  { 'text/html': towns['text/html'] },
];

describe.skipIf(!hasBrowser)('stored answers', () => {
  const folder = mkdtempSync(join(tmpdir(), 'askbook-analyses-'));
  let lab, browser, notebook;
  const card = (at) => notebook.cell(at).locator('.ab-card');

  beforeAll(async () => {
    const outputs = [...ANSWERS.map((answer) => renderAnswer(answer, { chart: true })), ...EDITED];
    writeNotebook(
      folder,
      'analyses.ipynb',
      outputs.map((data) => ({ data })),
    );
    [lab, browser] = await Promise.all([
      startLab({ cwd: folder, env: { ASKBOOK_MODEL: 'none' } }),
      launchBrowser(),
    ]);
    notebook = await openNotebook(browser, lab, 'analyses.ipynb');
    await card(3).locator('[data-part=chart] .point').first().waitFor();
  });

  afterAll(async () => {
    await Promise.all([browser?.close(), lab?.stop()]);
    rmSync(folder, { recursive: true, force: true });
  });

  test('a step opens to its chart, rows and SQL', async () => {
    const step = card(3).locator('[data-step="0"]');
    await step.locator('summary').first().click();
    await step.locator('.point').first().waitFor();
    expect(await step.locator('td').first().innerText()).toBe('West');
    expect(await step.locator('code').innerText()).toBe("SELECT 'revenue by region'");
    await notebook.screenshot('analyses.png');
  });

  test("a waterfall's bar gives its change, and offers no rows that are not its own", async () => {
    const fall = '.barlayer .point:nth-child(2)';
    expect(await hoverOver(card(0), fall)).toMatch(/Change in revenue: -\$9,000/);
    await clickOn(card(0), fall);
    await expect.poll(() => card(0).locator('.ab-status').innerText()).toMatch(/cannot be drilled/);
  });

  test('downloads the rows that were worked out, with no data connected', async () => {
    const download = async (name) => {
      const press = card(0).getByRole('button', { name }).click();
      const [file] = await Promise.all([notebook.page.waitForEvent('download'), press]);
      return readFileSync(await file.path());
    };
    const lines = (await download('Download CSV')).toString().trim().split('\r\n');
    expect([lines.length, lines.at(-1)]).toEqual([301, `"'=Part 299",299`]);
    const { sheets } = await readXlsx(await download('Download Excel'));
    expect(sheets[0].rows.at(-1)).toEqual(['=Part 299', 299]);
    expect(notebook.errors).toEqual([]);
  });

  test('draws an untrusted notebook, and takes no markup or option from its data', async () => {
    const { page, requests } = notebook;
    const edited = (at) => notebook.cell(ANSWERS.length + at);
    await eventually(() => edited(1).locator('.barlayer .point').count()).toBe(2);
    expect(await edited(0).innerText()).toContain('probe');
    for (const damaged of [2, 3]) {
      expect(await edited(damaged).innerText()).toMatch(/cannot draw this output[^]*Oslo/);
    }
    // The HTML form, as JupyterLab's sanitizer leaves it, still has its picture.
    await eventually(() =>
      edited(4)
        .locator('img')
        .evaluate((image) => image.naturalWidth),
    ).toBeGreaterThan(0);
    expect(await page.evaluate(() => window.ran)).toBeUndefined();
    expect(requests.filter((url) => url.includes('picture.png'))).toEqual([]);
  });
});
