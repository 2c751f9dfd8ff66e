import { mkdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { hasBrowser, launchBrowser } from '../support/browser.js';
import { scratchFolder } from '../support/scratch-folder.js';
import { buildPage } from '../support/walkthrough/build-page.js';
import { record } from '../support/walkthrough/record.js';
import { SCENES } from '../support/walkthrough/scenes.js';

const committed = fileURLToPath(new URL('../../docs/walkthrough.html', import.meta.url));
const screenshots = fileURLToPath(new URL('../output/screenshots', import.meta.url));

describe.skipIf(!hasBrowser)('the walkthrough', () => {
  let browser;
  beforeAll(async () => void (browser = await launchBrowser()));
  afterAll(() => browser.close());

  /** Its clock stands still, so that a scene stays at a step until `playOn`. */
  async function open(file, options?) {
    const page = await browser.newPage(options);
    onTestFinished(() => page.close());
    const trouble = [];
    const url = pathToFileURL(file).href;
    page.on('request', (request) => request.url() !== url && trouble.push(request.url()));
    page.on('pageerror', (error) => trouble.push(error));
    // The report's frame runs no script, not even the one that stops the clock.
    page.on('console', (line) => !/is sandboxed/.test(line.text()) && trouble.push(line.text()));
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(60_000);
    await page.goto(url);
    const card = page.locator('.ab-card');
    await card.waitFor();
    return {
      ...{ page, card, trouble },
      press: (name) => page.getByRole('button', { name, exact: true }).first().click(),
      async go(name) {
        await page.getByRole('link', { name, exact: true }).click();
        await page.getByRole('heading', { name: name.replace('Next: ', '') }).waitFor();
      },
      playOn: () => page.clock.runFor(20_000).then(() => card.innerText()),
      async screenshot(name) {
        mkdirSync(screenshots, { recursive: true });
        const path = join(screenshots, `walkthrough-${name}.png`);
        await page.screenshot({ path, fullPage: true });
      },
    };
  }

  async function askAndDrill(view) {
    const { page, card, press, playOn } = view;
    expect(await playOn()).toMatch(/from your definitions.*no model.*highest for East.*SELECT/s);
    await press('no model');
    expect(await page.getByRole('dialog', { name: 'Models' }).innerText()).toContain('none');
    await page.keyboard.press('Escape');

    const amounts = async (rows) =>
      (await rows.locator('td.ab-number').allInnerTexts()).map((cell) =>
        Number(cell.replace(/\D/g, '')),
      );
    const [west] = await amounts(card.getByRole('row', { name: 'West' }));
    await press('Drill down into West');
    await view.screenshot('question');
    await press('Category');
    expect((await amounts(card)).reduce((sum, cents) => sum + cents)).toBe(west);
    await view.screenshot('drilled');
    await press('revenue by region last month');
    expect(await card.locator('.bar').count()).toBe(4);
  }

  test('can be recorded again', async () => {
    const page = await buildPage([await record(SCENES[0], { onlyBar: 'West' })]);
    const view = await open(join(scratchFolder({ 'page.html': page }), 'page.html'));
    await askAndDrill(view);
    expect(view.trouble).toEqual([]);
  });

  test('steps through its scenes from disk', async () => {
    const view = await open(committed, { viewport: { width: 1280, height: 800 } });
    const { page, card, press, go, playOn } = view;
    await askAndDrill(view);
    await go('Next: a why');
    expect(await playOn()).toContain('Category = Electronics');
    await view.screenshot('why');
    await go('Next: a refusal');
    expect(await playOn()).toMatch(/^Refused.*East/s);
    expect(await card.locator('table').count()).toBe(0);
    await view.screenshot('refusal');

    await go('Next: a pipeline run');
    await page.clock.runFor(1000);
    expect(await card.innerText()).toContain('Running the checks');
    await press('Stop');
    expect(await playOn()).toMatch(/^Cancelled/);
    await press('Run again');
    expect(await playOn()).toContain('Wrote askbook-reports');
    await view.screenshot('pipeline');
    await press('Open the Action Plan');
    await page.frameLocator('iframe').getByText('Handshake timeouts').first().waitFor();
    await view.screenshot('report');
    expect(view.trouble).toEqual([]);
  });

  test('works by keyboard, and fits a phone in the dark', async () => {
    const viewport = { width: 360, height: 740 };
    const view = await open(committed, { viewport, colorScheme: 'dark' });
    const { page, card, playOn } = view;
    const type = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    await type('Escape');
    expect(await card.innerText()).toMatch(/^Cancelled/);
    await view.press('Run again');
    await playOn();
    await type('Tab', 'Tab', 'Enter', 'ArrowDown', 'Enter');
    expect(await card.locator('[aria-current=step]').innerText()).toContain('East');
    await type('Tab', 'Enter');
    expect(await page.locator(':focus').getAttribute('aria-label')).toBe('Drill down into East');

    for (const name of ['A why', 'A refusal', 'A pipeline run', 'A question']) {
      await view.go(name);
      await playOn();
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
      await view.screenshot(`phone-${name.split(' ')[1]}`);
    }
    expect(view.trouble).toEqual([]);
  });
});

test('the walkthrough is small', () => {
  expect(statSync(committed).size).toBeLessThan(200_000);
});
