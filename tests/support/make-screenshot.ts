// Takes the README's picture again, after `npm run setup`: npx tsx tests/support/make-screenshot.ts
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { openNotebook, writeNotebook } from '../browser/notebook-page.js';
import { launchBrowser } from './browser.js';
import { startLab } from './jupyter.js';

const root = fileURLToPath(new URL('../..', import.meta.url));
const cwd = mkdtempSync(join(tmpdir(), 'askbook-picture-'));
cpSync(join(root, 'semantic/retail'), join(cwd, 'retail'), { recursive: true });
writeNotebook(cwd, 'retail.ipynb', [
  '%connect retail',
  '%ask monthly revenue by channel last year',
]);

const lab = await startLab({ cwd, env: { ASKBOOK_MODEL: 'none', ASKBOOK_TODAY: '2026-03-15' } });
const browser = await launchBrowser();
try {
  const { page, run, cell } = await openNotebook(browser, lab, 'retail.ipynb', { height: 860 });
  await page.setViewportSize({ width: 1500, height: 860 });
  await page.keyboard.press('ControlOrMeta+B');
  await run(0);
  await run(1);
  await page.keyboard.press('ControlOrMeta+Shift+Space');
  const box = page.getByRole('textbox', { name: 'Question' });
  await box.fill('revenue by region last month');
  await box.press('Enter');
  await page.locator('#askbook-sidebar .ab-chart .point').first().waitFor();
  await page.getByRole('button', { name: 'And by week' }).waitFor();
  const { x, y } = await page
    .locator('#jp-main-split-panel > .lm-SplitPanel-handle:visible')
    .boundingBox();
  await page.mouse.move(x, y + 300);
  await page.mouse.down();
  await page.mouse.move(1036, y + 300, { steps: 4 });
  await page.mouse.up();
  await page.waitForTimeout(2000);
  await cell(1).evaluate((node) => node.scrollIntoView());
  await page.locator('.abx-log').evaluate((node) => node.scrollTo(0, 0));
  await page.mouse.move(700, 10);
  await page.waitForTimeout(1000);
  await page.screenshot({ path: join(root, 'docs/images/askbook.png') });
} finally {
  await browser.close();
  await lab.stop();
  rmSync(cwd, { recursive: true });
}
