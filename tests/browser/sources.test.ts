import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { NEEDS_APPROVAL, serveShop } from '../integration/server/shop.js';
import { hasBrowser, launchBrowser } from '../support/browser.js';
import { startLab } from '../support/jupyter.js';
import { notebookOn, writeNotebook } from './notebook-page.js';
import { eventually, openLab } from './sidebar-page.js';

const MINE = 'region,quota\nNorth,1\n';
const DROPPED = 'Quotas for 2026\n\nregion,quota\nWest,30\nEast,12\nTotal,42\n';

// One page serves both, in order: the first needs a page with no notebook.
describe.skipIf(!hasBrowser)("the sidebar's data", () => {
  const cwd = mkdtempSync(join(tmpdir(), 'askbook-sources-'));
  let lab, browser, view, page, sidebar;

  beforeAll(async () => {
    [lab, browser] = await Promise.all([
      startLab({ cwd, env: { ASKBOOK_MODEL: 'none' } }),
      launchBrowser(),
    ]);
    view = await openLab(browser, lab);
    ({ page, sidebar } = view);
    await page.locator('.lm-TabBar-tab[data-id="askbook-sidebar"]').click();
    await sidebar.locator('.abx-composer button:enabled', { hasText: 'Ask' }).waitFor();
  });
  afterAll(async () => {
    await browser?.close();
    await lab?.stop();
    rmSync(cwd, { recursive: true, force: true });
  });

  test('a file dropped on the sidebar is loaded, and overwrites nothing', async () => {
    writeFileSync(join(cwd, 'plan.csv'), MINE);
    const drop = async (name, text) => {
      const dataTransfer = await page.evaluateHandle(
        ([name, text]) => {
          const transfer = new DataTransfer();
          transfer.items.add(new File([text], name));
          return transfer;
        },
        [name, text],
      );
      await sidebar.dispatchEvent('drop', { dataTransfer });
    };

    await drop('plan.csv', DROPPED);
    await eventually(() => sidebar.innerText()).toContain('Loaded plan_2: 2 rows, 2 columns.');
    expect(await sidebar.innerText()).toContain('Dropped 1 total of other rows: row 6');
    expect(await view.ask('total quota')).toContain('42');
    await drop('days.csv', 'day\n01/02/2024\n');
    await eventually(() => sidebar.innerText()).toContain('--dates dmy');
    await view.screenshot('file-drop');

    const files = readdirSync(cwd).filter((name) => !name.startsWith('.'));
    expect(files.sort()).toEqual(['days.csv', 'plan.csv', 'plan_2.csv']);
    expect(['plan.csv', 'plan_2.csv'].map((name) => readFileSync(join(cwd, name), 'utf8'))).toEqual(
      [MINE, DROPPED],
    );
    expect(view.errors).toEqual([]);
  });

  test('a notebook and its sidebar work on a server', async () => {
    const server = await serveShop();
    writeNotebook(cwd, 'team.ipynb', [`%connect ${server.url}`, '%login bob']);
    const notebook = notebookOn(page, lab);
    await notebook.open('team.ipynb');
    await notebook.run(0);
    await notebook.start(1);
    await page.locator('.jp-Stdin-input[type=password]').fill('bob-demo');
    await page.keyboard.press('Enter');
    await notebook.cell(1).getByText('with the role analyst').waitFor();

    await sidebar.getByRole('heading', { name: 'team.ipynb' }).waitFor();
    const press = (name) => sidebar.getByRole('button', { name, exact: true }).last().click();
    const ask = async (question) => {
      await sidebar.locator('.abx-composer button:enabled', { hasText: 'Ask' }).waitFor();
      await sidebar.getByRole('textbox', { name: 'Question' }).fill(question);
      await page.keyboard.press('Enter');
    };
    await ask(NEEDS_APPROVAL);
    await press('Run');
    await sidebar.getByText('75,014').first().waitFor();
    await ask('revenue last month');
    await ask('and for the previous year?');
    await sidebar.getByText('34,008').first().waitFor();
    await press('Insert into notebook');
    await notebook.cell(3).getByText('34,008').first().waitFor();
    await notebook.cell(3).getByText('nothing left the server').waitFor();
    await page.screenshot({ path: notebook.screenshotPath('server.png') });

    await page.keyboard.press('ControlOrMeta+S');
    const saved = () => readFileSync(join(cwd, 'team.ipynb'), 'utf8');
    await eventually(saved).toContain('with the role analyst');
    expect(saved()).not.toMatch(/bob-demo|eyJhbGci/);
    expect(view.errors).toEqual([]);
  });
});
