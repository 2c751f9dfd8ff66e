import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect } from 'vitest';

const screenshots = fileURLToPath(new URL('../output/screenshots', import.meta.url));

export const eventually = (read) => expect.poll(read, { timeout: 60_000 });

/** A project whose generated SQL needs approval. Revenue: East 300, North 500, West 200. */
export function writeShop(folder) {
  const orders = Array.from({ length: 10 }, (_, n) => {
    const region = [
      'North',
      'East',
      'North',
      'West',
      'North',
      'East',
      'North',
      'West',
      'North',
      'East',
    ][n];
    return `${n + 1},2026-0${1 + (n % 4)}-1${n},${region},${n < 6 ? 'web' : 'shop'},100,wendy${n}@example.test`;
  });
  const files = {
    'orders.csv': ['id,day,region,channel,amount,email', ...orders].join('\n'),
    'askbook.yaml': 'db: orders.csv\nrequireApproval: true\n',
    'model/orders.yaml': `cubes:
  - name: orders
    sql_table: orders
    dimensions:
      - { name: id, sql: id, type: number, primary_key: true }
      - { name: day, sql: day, type: time }
      - { name: region, sql: region, type: string, description: Where the <b>store</b> is }
      - { name: channel, sql: channel, type: string }
      - { name: amount, sql: amount, type: number }
      - { name: email, sql: email, type: string, meta: { sensitivity: personal } }
    measures:
      - { name: revenue, sql: amount, type: sum, description: Takings before tax }
`,
  };
  mkdirSync(join(folder, 'shop/model'), { recursive: true });
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, 'shop', name), text);
}

export async function openLab(browser, lab) {
  const page = await browser.newPage({ viewport: { width: 1500, height: 860 } });
  page.setDefaultTimeout(60_000);
  const errors = [];
  page.on('pageerror', (error) => errors.push(error));
  const loaded = async () => {
    await page.locator('#jp-main-dock-panel .lm-TabBar-tab').first().waitFor({ state: 'attached' });
    await page.locator('#jupyterlab-splash').waitFor({ state: 'detached' });
  };
  await page.goto(`${lab.url}/lab?token=${lab.token}`);
  await loaded();

  const sidebar = page.locator('#askbook-sidebar');
  const box = sidebar.getByRole('textbox', { name: 'Question' });
  const entry = sidebar.locator('.abx-entry:has(.abx-question)').last();
  const press = (name, within = sidebar) =>
    within.getByRole('button', { name, exact: true }).click();
  const send = async (question) => {
    await sidebar.locator('.abx-composer button:enabled', { hasText: 'Ask' }).waitFor();
    await box.fill(question);
    await box.press('Enter');
  };
  const answered = async () => {
    await sidebar.locator('.abx-composer button', { hasText: 'Ask' }).waitFor();
    return entry.innerText();
  };
  return {
    ...{ page, errors, sidebar, box, entry, press, send, answered },
    cells: page.locator('.jp-NotebookPanel:visible .jp-CodeCell'),
    ask: (question) => send(question).then(answered),
    reload: () => page.reload().then(loaded),
    async api(path, options = {}) {
      const headers = { authorization: `token ${lab.token}` };
      return (await fetch(`${lab.url}/${path}`, { headers, ...options })).text();
    },
    /** Runs a command of the palette. */
    async command(label) {
      await page.keyboard.press('ControlOrMeta+Shift+C');
      await page.locator('.lm-CommandPalette-input').fill(label);
      await page
        .locator('.lm-CommandPalette-itemLabel')
        .getByText(label, { exact: true })
        .first()
        .click();
    },
    async screenshot(name) {
      mkdirSync(screenshots, { recursive: true });
      await page.screenshot({ path: join(screenshots, `sidebar-${name}.png`) });
    },
  };
}
