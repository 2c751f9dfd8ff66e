import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const screenshots = fileURLToPath(new URL('../output/screenshots', import.meta.url));
const SHOWN = '.jp-NotebookPanel:not(.lm-mod-hidden)';
const ASKBOOK = { name: 'askbook', display_name: 'Askbook', language: 'typescript' };

/** Each cell is its source, or `{ data }` for a cell that already has this output. */
export function writeNotebook(folder, name, cells, kernelspec = ASKBOOK) {
  const notebook = {
    nbformat: 4,
    nbformat_minor: 4,
    metadata: { kernelspec },
    cells: cells.map((cell) => ({
      cell_type: 'code',
      execution_count: null,
      metadata: {},
      source: cell.data ? '' : cell,
      outputs: cell.data ? [{ output_type: 'display_data', metadata: {}, data: cell.data }] : [],
    })),
  };
  writeFileSync(join(folder, name), JSON.stringify(notebook));
}

/** Opens a notebook in a window tall enough for all its cells, and records what the page does. */
export async function openNotebook(browser, lab, name, { height = 4400, kernel = 'Askbook' } = {}) {
  const page = await browser.newPage({ viewport: { width: 1400, height } });
  page.setDefaultTimeout(60_000);
  const requests = [];
  const errors = [];
  page.on('request', (request) => requests.push(request.url()));
  page.on('websocket', (socket) => requests.push(socket.url()));
  page.on('pageerror', (error) => errors.push(error));
  const workspace = name.replace('.ipynb', '');
  const traffic = recordKernelTraffic(page);
  await page.goto(`${lab.url}/lab/workspaces/${workspace}/tree/${name}?token=${lab.token}`);
  // The toolbar's indicator says idle before there is a kernel, when a cell would be dropped.
  await page.getByText(`${kernel} | Idle`).waitFor({ state: 'attached' });
  await page.locator('#jupyterlab-splash').waitFor({ state: 'detached' });
  return { requests, errors, ...notebookOn(page, lab, traffic) };
}

/** Works on whichever notebook the page shows. */
export function notebookOn(page, lab, traffic = recordKernelTraffic(page)) {
  const cell = (at) => page.locator(`${SHOWN} .jp-CodeCell`).nth(at);
  const start = async (at) => {
    await cell(at).locator('.cm-content').click();
    await cell(at).locator('.cm-content').press('Control+Enter');
    return cell(at).locator('.ab-card');
  };
  return {
    page,
    cell,
    start,
    async run(at) {
      const card = await start(at);
      const prompt = cell(at).locator('.jp-InputPrompt', { hasText: /\d/ });
      await prompt.waitFor().catch((cause) => {
        const last = traffic.slice(-30).join(', ');
        throw new Error(`Cell ${at} did not finish. Last messages: ${last}\n${lab.output()}`, {
          cause,
        });
      });
      return card;
    },
    /** Shows another notebook, which spares loading JupyterLab again. */
    open: (other) => showNotebook(page, other),
    async menu(...labels) {
      await page.getByRole('menuitem', { name: labels[0], exact: true }).click();
      for (const label of labels.slice(1)) {
        await page.locator('.lm-Menu').getByText(label, { exact: true }).click();
      }
    },
    screenshotPath: (file) => join(screenshots, file),
    async screenshot(file) {
      mkdirSync(screenshots, { recursive: true });
      await page
        .locator(`${SHOWN} .jp-WindowedPanel-viewport`)
        .screenshot({ path: join(screenshots, file) });
    },
  };
}

async function showNotebook(page, name) {
  await page.getByRole('menuitem', { name: 'File', exact: true }).click();
  await page.locator('.lm-Menu').getByText('Open from Path…').click();
  await page.locator('.jp-Dialog input').fill(name);
  await page.locator('.jp-Dialog .jp-mod-accept').click();
  await page.locator('.lm-TabBar-tab.jp-mod-current', { hasText: name }).waitFor();
  await page
    .locator(`${SHOWN} .jp-Toolbar-kernelName`, { hasText: 'Askbook' })
    .waitFor({ state: 'attached' });
  await page.getByText('Askbook | Idle').waitFor({ state: 'attached' });
}

/** Tells a cell that was never sent from one that was never answered. */
function recordKernelTraffic(page) {
  const traffic = [];
  const record = (arrow) => (frame) =>
    traffic.push(`${arrow} ${/"msg_type": ?"(\w+)"/.exec(frame.payload.toString())?.[1]}`);
  page.on('websocket', (socket) =>
    socket.on('framesent', record('→')).on('framereceived', record('←')),
  );
  return traffic;
}

/** Moves the pointer onto a mark, under the layer that Plotly listens on, and gives the label. */
export async function hoverOver(card, selector, { down = 0.5 } = {}) {
  const box = await card.locator(selector).first().boundingBox();
  await card.page().mouse.move(box.x + box.width / 2, box.y + box.height * down, { steps: 3 });
  return card.locator('.hovertext').textContent();
}

export async function clickOn(card, selector, where) {
  await hoverOver(card, selector, where);
  await card.page().mouse.down();
  await card.page().mouse.up();
}
