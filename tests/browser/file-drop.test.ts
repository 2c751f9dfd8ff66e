import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { hasBrowser, launchBrowser } from '../support/browser.js';
import { startLab } from '../support/jupyter.js';
import { scratchFolder } from '../support/scratch-folder.js';
import { eventually, openLab } from './sidebar-page.js';

const MINE = 'region,quota\nNorth,1\n';
const DROPPED = 'Quotas for 2026\n\nregion,quota\nWest,30\nEast,12\nTotal,42\n';

test.skipIf(!hasBrowser)(
  'a file dropped on the sidebar is loaded, and overwrites nothing',
  async () => {
    const cwd = scratchFolder({ 'plan.csv': MINE });
    const [lab, browser] = await Promise.all([
      startLab({ cwd, env: { ASKBOOK_MODEL: 'none' } }),
      launchBrowser(),
    ]);
    onTestFinished(() => browser.close().then(() => lab.stop()));
    const { page, sidebar, ask, errors, screenshot } = await openLab(browser, lab);
    await page.locator('.lm-TabBar-tab[data-id="askbook-sidebar"]').click();
    await sidebar.locator('.abx-composer button:enabled', { hasText: 'Ask' }).waitFor();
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
    expect(await ask('total quota')).toContain('42');
    await drop('days.csv', 'day\n01/02/2024\n');
    await eventually(() => sidebar.innerText()).toContain('--dates dmy');
    await screenshot('file-drop');

    const files = readdirSync(cwd).filter((name) => !name.startsWith('.'));
    expect(files.sort()).toEqual(['days.csv', 'plan.csv', 'plan_2.csv']);
    expect(['plan.csv', 'plan_2.csv'].map((name) => readFileSync(join(cwd, name), 'utf8'))).toEqual(
      [MINE, DROPPED],
    );
    expect(errors).toEqual([]);
  },
);
