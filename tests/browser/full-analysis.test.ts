import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { jobs, TODAY } from '../integration/reports/jobs.js';
import { hasBrowser, launchBrowser } from '../support/browser.js';
import { startLab } from '../support/jupyter.js';
import { scratchFolder } from '../support/scratch-folder.js';
import { openLab } from './sidebar-page.js';

describe.skipIf(!hasBrowser)('a Full Analysis', () => {
  let browser;
  beforeAll(async () => void (browser = await launchBrowser()));
  afterAll(() => browser.close());

  test('runs from the sidebar, which opens its reports', async () => {
    const env = { ASKBOOK_MODEL: 'none', ASKBOOK_TODAY: TODAY };
    const lab = await startLab({ cwd: scratchFolder(jobs), env });
    onTestFinished(() => lab.stop());
    const view = await openLab(browser, lab);
    onTestFinished(() => view.page.close());
    await view.command('Ask a Question');
    await view.sidebar.getByRole('group', { name: 'Suggested questions' }).waitFor();
    await view.press('Full Analysis');
    await view.press('Open the Action Plan');
    expect(await view.answered()).toMatch(/^Full Analysis.*Timeouts rose \(region West\)/s);
    await view.page.frameLocator('.jp-HTMLViewer iframe').getByText('Add workers.').waitFor();
    await view.screenshot('full-analysis');
    expect(view.errors).toEqual([]);
  });

  test.for(['action-plan', 'comparison'])('has a %s that fits a phone', async (name) => {
    const page = await browser.newPage({ viewport: { width: 360, height: 740 } });
    const requests = [];
    page.on('request', (request) => requests.push(request.url()));
    await page.setContent(
      readFileSync(new URL(`../../reports/samples/${name}.html`, import.meta.url), 'utf8'),
    );
    const widest = await page.evaluate(() =>
      Math.max(
        ...[...document.querySelectorAll('td, pre')].map(
          (each) => each.getBoundingClientRect().right,
        ),
      ),
    );
    expect([Math.round(widest), requests]).toEqual([360, []]);
  });
});
