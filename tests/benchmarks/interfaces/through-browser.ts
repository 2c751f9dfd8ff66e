import { mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { layout } from '../../../kernel-lib/setup/layout.js';
import { openNotebook, writeNotebook } from '../../browser/notebook-page.js';
import { launchBrowser } from '../../support/browser.js';
import { startLab } from '../../support/jupyter.js';
import { cellOf } from './features.js';
import { ipykernel, peerSetUp } from './peer-python.js';
import { connectCell } from './through-kernel.js';

const PEER = { name: 'peer', display_name: 'Peer', language: 'python' };

/** In the page: from the key press to the frame that shows the ended cell, with its chart drawn. */
const WATCH = `window.shown = new Promise((resolve) => {
  const cell = document.querySelector('.jp-CodeCell');
  const prompt = () => cell.querySelector('.jp-InputPrompt').textContent;
  const output = () => cell.querySelector('.jp-OutputArea');
  const earlier = prompt();
  let started;
  addEventListener('keydown', (event) => (started = event.timeStamp), { capture: true });
  const observer = new MutationObserver(() => {
    if (prompt() === earlier || !/\\d/.test(prompt()) || !output().textContent) return;
    const chart = cell.querySelector('.ab-chart');
    const isInView = chart?.checkVisibility() && chart.getBoundingClientRect().top < innerHeight;
    if (isInView && !chart.querySelector('.trace')) return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => {
      const ms = performance.now() - started;
      resolve({ ms, text: output().innerText, failed: cell.querySelector('.jp-RenderedText[data-mime-type$=error], .jp-RenderedText[data-mime-type$=stderr]') !== null });
    }));
  });
  observer.observe(cell, { subtree: true, childList: true, characterData: true });
  setTimeout(resolve, 120_000, { failed: true, text: 'The cell did not end.' });
}); undefined`;

async function openSide(browser, lab, cwd, kernelspec = undefined) {
  const name = `${kernelspec?.name ?? 'askbook'}.ipynb`;
  writeNotebook(cwd, name, [''], kernelspec);
  const kernel = kernelspec?.display_name;
  const { page, cell } = await openNotebook(browser, lab, name, { height: 1000, kernel });
  return async (code) => {
    await cell(0).locator('.cm-content').fill(code);
    await page.evaluate(WATCH);
    await page.keyboard.press('Control+Enter');
    const shown = await page.evaluate('window.shown');
    if (shown.failed) throw new Error(shown.text);
    return shown;
  };
}

/** Real JupyterLab in headless Chromium, beside ipykernel in the same lab, which draws no chart. */
export async function throughBrowser({ python, scratch }) {
  const folder = join(scratch, 'jupyter', 'kernels', PEER.name);
  mkdirSync(folder, { recursive: true });
  const argv = [...ipykernel(python), '{connection_file}'];
  writeFileSync(join(folder, 'kernel.json'), JSON.stringify({ ...PEER, argv }));
  const JUPYTER_PATH = [layout().jupyterData, join(scratch, 'jupyter')].join(delimiter);
  const lab = await startLab({ cwd: scratch, env: { JUPYTER_PATH } });
  let browser;
  const close = () => Promise.all([browser?.close(), lab.stop()]);
  try {
    browser = await launchBrowser();
    const own = await openSide(browser, lab, scratch);
    const other = await openSide(browser, lab, scratch, PEER);
    return {
      async open(input) {
        await own(connectCell(input));
        await other(`${peerSetUp(input)}; 'connected'`);
        return {
          askbook: (step) => own(cellOf(step)),
          peer: ({ number }) => other(`run(${number})`),
        };
      },
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}
