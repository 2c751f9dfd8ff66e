import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { hasBrowser, launchBrowser } from '../support/browser.js';
import { startLab } from '../support/jupyter.js';
import { absentOllama, startScriptedModel } from '../support/scripted-model.js';
import { eventually, openLab, writeShop } from './sidebar-page.js';

const SQL = 'SELECT stddev(amount) AS spread FROM orders';
const NEEDS_MODEL = 'what is the standard deviation of amount?';
const ENDLESS =
  '%sql SELECT count(*) FROM range(1000000) a, range(10000000) b WHERE a.range + b.range = 7';

// One page serves all of these, in order: each starts where the last one ended.
describe.skipIf(!hasBrowser)('the sidebar', () => {
  const folder = mkdtempSync(join(tmpdir(), 'askbook-sidebar-'));
  let model, lab, browser, view, page, sidebar;
  const sessions = async () => JSON.parse(await view.api('api/sessions'));
  const stored = () => view.api('lab/api/workspaces/default');
  const chips = () =>
    sidebar.getByRole('group', { name: 'Suggested questions' }).getByRole('button');
  const pill = () => page.locator('.jp-NotebookPanel-toolbar .abx-model button');

  /** Rewrites the last cell, and starts it. */
  async function startCell(source) {
    await view.cells.last().locator('.cm-content').click();
    await page.keyboard.press('ControlOrMeta+A');
    await page.keyboard.insertText(source);
    await page.keyboard.press('Control+Enter');
    return view.cells.last();
  }

  beforeAll(async () => {
    writeShop(folder);
    const models = [{ name: 'scripted:latest' }, { name: 'second:latest', parameters: 3e9 }];
    // It has no way to fill in a plan, so that each question goes on to SQL.
    model = await startScriptedModel(({ format }) => (format ? '{}' : SQL), { models });
    // The tests' GROQ_BASE_URL is a loopback port that refuses, so the cloud model always fails.
    const hybrid = {
      LLM_MODE: 'hybrid',
      GROQ_API_KEY: 'gsk_test',
      ASKBOOK_CACHE: join(folder, '.cache'),
    };
    const env = { ...model.env, ...hybrid, ASKBOOK_MODEL: 'ollama:scripted' };
    [lab, browser] = await Promise.all([startLab({ cwd: folder, env }), launchBrowser()]);
    view = await openLab(browser, lab);
    ({ page, sidebar } = view);
  });
  afterEach(async ({ task }) => {
    if (task.result.state === 'fail') await view.screenshot(`failed-${task.id}`);
  });
  afterAll(async () => {
    await browser?.close();
    await lab?.stop();
    await model?.close();
    rmSync(folder, { recursive: true, force: true });
  });

  test('starts its own kernel only when the shortcut opens it, and offers to connect data', async () => {
    expect(await sessions()).toEqual([]);
    await page.keyboard.press('ControlOrMeta+Shift+Space');
    await sidebar.getByText('No data is connected.').first().waitFor();
    expect(await view.box.evaluate((box) => box === document.activeElement)).toBe(true);
    expect(await sessions()).toMatchObject([{ name: 'Askbook sidebar' }]);
    await view.screenshot('connect');
  });

  test('shows why a connection failed, and drops its password', async () => {
    const form = sidebar.getByRole('form', { name: 'Connect data' });
    const url = `postgres://ada@${await absentOllama()}/shop`;
    await form.getByRole('textbox').first().fill(url.replace('ada', 'ada:hunter2'));
    await view.press('Connect');
    await form.getByRole('alert').filter({ hasText: /\w/ }).waitFor();
    expect(await form.getByRole('textbox').first().inputValue()).toBe(url);
    await form.getByRole('textbox').first().fill('shop');
    await page.keyboard.press('Enter');
    await chips().first().waitFor();
    expect(await view.ask(`truncate ${url.replace('ada', 'ada:hunter2')}`)).toContain('ada:***@');
    await view.ask('truncate it, my password is hunter2');
  });

  test('shows markup in a question as text', async () => {
    const question = 'truncate <img src=x onerror="window.ran=1">';
    expect(await view.ask(question)).toContain(question);
    expect(await sidebar.locator('img').count()).toBe(0);
  });

  test('offers choices as buttons, and suggests follow-ups', async () => {
    await view.ask('what can I ask?');
    await view.press('Show revenue by month', view.entry);
    expect(await view.answered()).toMatch(/^Show revenue by month[^]*from your definitions/);
    await view.ask('Show revenue by region');
    expect(await view.answered()).toMatch(/North\s+500/);
    await view.entry.locator('.main-svg').first().waitFor();
    await view.press('And by channel');
    expect(await view.answered()).toMatch(/web\s+600/);
    expect(model.requests).toEqual([]);
  });

  test('keeps its history and its data over a reload, and no password or kernel', async () => {
    await eventually(stored).toContain('And by channel');
    expect(await stored()).not.toContain('hunter2');
    const [before] = await sessions();
    await view.reload();
    await chips().first().waitFor();
    expect(await view.entry.innerText()).toMatch(/And by channel[^]*web\s+600/);
    await eventually(async () => (await sessions()).map(({ id }) => id === before.id)).toEqual([
      false,
    ]);
  });

  test('inserts a follow-up into a new notebook, pinned, and shuts its own kernel down', async () => {
    expect(existsSync(join(folder, 'askbook.pins.yaml'))).toBe(false);
    await view.entry.getByRole('button', { name: /^Insert/ }).click();
    await view.cells.nth(2).getByText('Replayed from its pin').waitFor();
    expect(
      (await view.cells.locator('.jp-Cell-inputArea .cm-content').allInnerTexts()).slice(0, 3),
    ).toEqual(['%connect shop', '%ask Show revenue by region', '%ask And by channel']);
    expect(await view.cells.nth(2).innerText()).toMatch(/web\s+600/);
    await eventually(sessions).toMatchObject([{ type: 'notebook' }]);
    await sidebar.getByRole('heading', { name: 'Untitled.ipynb' }).waitFor();
  });

  test("follows up on a cell's question, and completes names and values by keyboard", async () => {
    await view.box.fill('');
    await view.box.pressSequentially('only in We');
    await eventually(() => sidebar.getByRole('option').allInnerTexts()).toEqual([
      expect.stringMatching(/^West\s+region$/),
      expect.stringMatching(/^web\s+channel$/),
    ]);
    await view.screenshot('completion');
    for (const key of ['ArrowDown', 'Enter', 'Enter']) await page.keyboard.press(key);
    expect(await view.answered()).toMatch(/only in West[^]*web\s+100/);
    await view.box.pressSequentially('reve');
    await sidebar.getByRole('option', { name: 'revenue' }).waitFor();
    await page.keyboard.press('Tab');
    expect(await view.box.inputValue()).toBe('revenue ');
  });

  test("the card's Insert adds only what the notebook lacks, once, and it replays", async () => {
    const insert = () => view.press('Insert into notebook', view.entry);
    const sources = async () =>
      (await view.cells.locator('.jp-Cell-inputArea .cm-content').allInnerTexts()).filter((text) =>
        text.trim(),
      );
    const added = view.cells.nth(3);
    await insert();
    await added.locator('.ab-note', { hasText: 'Replayed from its pin' }).waitFor();
    expect(await added.innerText()).toMatch(/web\s+100/);
    expect(await added.locator('.ab-notice').count()).toBe(0);
    const prompt = added.locator('.jp-InputPrompt');
    await eventually(() => prompt.innerText()).toBe('[6]:');
    await insert();
    await eventually(() => prompt.innerText()).toBe('[9]:');
    expect((await sources()).slice(1)).toEqual([
      '%ask Show revenue by region',
      '%ask And by channel',
      '%ask only in West',
    ]);
  });

  test('answers while a cell runs, and the cell has a Stop', async () => {
    const cell = await startCell(ENDLESS);
    await cell.getByRole('button', { name: 'Stop' }).waitFor();
    expect(await view.ask('total revenue')).toContain('1,000');
    await view.press('Stop', cell);
    await cell.getByText('The cell was interrupted').waitFor();
    expect(await cell.getByRole('button', { name: 'Stop' }).count()).toBe(0);
  });

  test('colours SQL and magics in a cell, and leaves a question plain', async () => {
    const colourOf = (cell, text) =>
      cell
        .locator('.cm-content')
        .getByText(text)
        .last()
        .evaluate((span) => getComputedStyle(span).color);
    expect(await colourOf(view.cells.last(), 'SELECT')).toBe('rgb(0, 128, 0)');
    expect(await view.cells.last().locator('.abx-code-magic').innerText()).toBe('%sql');
    expect(await colourOf(view.cells.nth(1), 'region')).toBe('rgba(0, 0, 0, 0.87)');
  });

  test("shows a model's steps, and Stop hangs up on it", async () => {
    const hang = ({ format }) =>
      format ? (model.replies.push(hang), '{}') : { hang: true, after: 'SELECT stddev(' };
    model.replies.push(hang);
    await view.send(NEEDS_MODEL);
    await view.entry.getByText('Writing SQL').waitFor();
    await eventually(() => model.replies.length).toBe(0);
    await view.press('Stop');
    expect(await view.answered()).toContain('Stopped.');
    await eventually(() => model.requests.at(-1).aborted).toBe(true);
  });

  test('waits for approval: Reject, and an edit that the guard refuses', async () => {
    await view.send(NEEDS_MODEL);
    await view.press('Reject');
    expect(await view.answered()).toContain('The SQL was rejected');
    await view.send(NEEDS_MODEL);
    await view.press('Edit');
    await page.keyboard.press('ControlOrMeta+A');
    await page.keyboard.insertText('DELETE FROM orders');
    await view.press('Run');
    await view.entry.getByText('Your SQL could not run').waitFor();
    await view.screenshot('approval');
    await page.keyboard.press('ControlOrMeta+A');
    await page.keyboard.insertText('SELECT sum(amount) * 7 AS mine FROM orders');
    await page.keyboard.press('Control+Enter');
    const text = await view.answered();
    expect(text).toMatch(/no model[^]*7,?000/);
    expect(text).not.toContain('a lead to verify');
  });

  test('waits for approval in a cell, by keyboard, and only the first time', async () => {
    const cell = await startCell(`%ask ${NEEDS_MODEL}`);
    await cell.getByRole('button', { name: 'Run', exact: true }).focus();
    await view.screenshot('cell-approval');
    await page.keyboard.press('Enter');
    await cell.locator('.jp-InputPrompt', { hasText: /\d/ }).waitFor();
    expect(await cell.innerText()).toContain('a lead to verify');
    await startCell(`%ask ${NEEDS_MODEL}`);
    await cell.getByText('Replayed from its pin').waitFor();
  });

  test("the toolbar's pill names the model, lists those at hand, and switches", async () => {
    expect(await pill().innerText()).toBe('local · scripted');
    await pill().click();
    const items = page.locator('.lm-Menu .lm-Menu-itemLabel');
    await eventually(() => items.allInnerTexts()).toEqual([
      'local · ollama:scripted',
      'local · ollama:second',
      'cloud · groq:openai/gpt-oss-120b',
      'no model',
    ]);
    await view.screenshot('models');
    for (const key of ['ArrowDown', 'Enter']) await page.keyboard.press(key);
    await eventually(() => page.locator('.abx-model button').allInnerTexts()).toEqual(
      Array(2).fill('local · second'),
    );
  });

  test('the pill changes when the cloud model fails and the local one stands in', async () => {
    await pill().click();
    await page.locator('.lm-Menu').getByText('cloud ·').click();
    await eventually(() => pill().innerText()).toBe('cloud · openai/gpt-oss-120b');
    await view.send('give me the standard deviation of amount');
    await view.press('Run');
    await view.answered();
    await eventually(() => pill().innerText()).toBe('local · scripted');
    await startCell('%model none');
    await eventually(() => pill().innerText()).toBe('no model');
  });

  test('searches the catalog, where a click or Enter starts a question', async () => {
    await view.command('Search the Catalog');
    const item = (name) => sidebar.locator('.abx-branch').filter({ hasText: name });
    await item('Revenue').click();
    await eventually(() => view.box.inputValue()).toBe('Show revenue');
    await item('Tables').click();
    await view.screenshot('catalog');
    await sidebar.locator('jp-search input').fill('STORE');
    await eventually(() => item('Revenue').count()).toBe(0);
    expect(await item('Region').first().innerText()).toContain('Where the <b>store</b> is');
    await sidebar.locator('jp-tree-item').first().focus();
    for (const key of ['ArrowDown', 'ArrowDown', 'Enter']) await page.keyboard.press(key);
    await eventually(() => view.box.inputValue()).toBe('Show revenue by region');
    await sidebar.locator('.jp-AccordionPanel-title').getByText('Catalog').click();
  });

  test('fits a narrow window, in both themes', async () => {
    await view.ask('Show revenue by region');
    await view.entry.locator('.main-svg').first().waitFor();
    await view.screenshot('light');
    await view.command('Use Theme: JupyterLab Dark');
    await page.locator('body[data-jp-theme-light=false]').waitFor({ state: 'attached' });
    await page.locator('#jupyterlab-splash').waitFor({ state: 'detached' });
    await view.screenshot('dark');
    await page.setViewportSize({ width: 760, height: 600 });
    const spill = () =>
      sidebar.evaluate((node) => {
        const log = node.querySelector('.abx-log');
        return Math.max(
          log.scrollWidth - log.clientWidth,
          node.getBoundingClientRect().right - innerWidth,
        );
      });
    await eventually(spill).toBeLessThanOrEqual(0);
    await page.locator('.jp-NotebookPanel-toolbar .jp-Toolbar-responsive-opener:visible').waitFor();
    await view.screenshot('narrow');
    await page.setViewportSize({ width: 1500, height: 860 });
  });

  test('clears the chat, and Up recalls the last question', async () => {
    await view.box.press('ArrowUp');
    expect(await view.box.inputValue()).toBe('Show revenue by region');
    await view.command('Clear the Chat');
    await eventually(() => view.entry.count()).toBe(0);
  });

  test('ends a question when another window restarts the kernel, and says so', async () => {
    await startCell('%model ollama:scripted');
    await eventually(() => pill().innerText()).toBe('local · scripted');
    model.replies.push({ hang: true });
    await view.send('what is the oddest amount of all?');
    await eventually(() => model.replies.length).toBe(0);
    const [{ kernel }] = await sessions();
    await view.api(`api/kernels/${kernel.id}/restart`, { method: 'POST' });
    expect(await view.answered()).toContain('before the answer came');
    await sidebar.getByText("Run the notebook's %connect cell").waitFor();
  });

  test('ends a question when the kernel dies, and works again once it is back', async () => {
    await view.cells.first().locator('.cm-content').press('Control+Enter');
    await chips().first().waitFor();
    model.replies.push({ hang: true });
    await view.send('what is the oddest amount of all?');
    await eventually(() => model.replies.length).toBe(0);
    await startCell("process.kill(process.pid, 'SIGKILL')");
    await page
      .locator('.jp-Dialog', { hasText: 'Kernel Restarting' })
      .getByRole('button')
      .last()
      .click();
    expect(await view.answered()).toContain('before the answer came');
    await sidebar.getByLabel('A file, a folder').fill('shop');
    await view.press('Connect');
    await chips().first().waitFor();
    expect(await view.ask('total revenue')).toContain('1,000');
  });

  test('gives a clear state for a kernel that is restarted, shut down or switched', async () => {
    await view.command('Restart Kernel…');
    await page.getByRole('button', { name: 'Confirm Kernel Restart' }).click();
    await sidebar.getByText("Run the notebook's %connect cell").waitFor();

    await page.getByRole('menuitem', { name: 'Kernel', exact: true }).click();
    await page.locator('.lm-Menu').getByText('Shut Down Kernel', { exact: true }).click();
    await sidebar.getByText('No kernel is running').waitFor();
    expect(await pill().isVisible()).toBe(false);
    await view.press('Start the kernel');
    await pill().waitFor();

    await page.locator('.jp-Toolbar-kernelName').click();
    await page.locator('.jp-Dialog select').selectOption({ label: 'Python 3 (ipykernel)' });
    await page.locator('.jp-Dialog .jp-mod-accept').click();
    await view.press('Switch to Askbook');
    await sidebar.getByText("Run the notebook's %connect cell").waitFor();
  });

  test('forgets what it stored when its setting is turned off', async () => {
    await eventually(stored).toContain('total revenue');
    await page.keyboard.press('ControlOrMeta+,');
    await page.locator('.jp-PluginList-entry', { hasText: 'Askbook' }).click();
    await page.getByText('Keep the chat after a reload').click();
    await eventually(stored).not.toContain('total revenue');
  });

  test('the launcher offers each of the notebooks, and copies one that is opened', async () => {
    await page.keyboard.press('ControlOrMeta+Shift+L');
    const cards = page.locator('.jp-LauncherCard[data-category=Askbook]:visible');
    const shipped = readdirSync('notebooks').filter((file) => /^(?!Untitled).*\.ipynb$/.test(file));
    await eventually(() => cards.count()).toBe(shipped.length + 1);
    await view.screenshot('launcher');
    await cards.getByText('A tour of Askbook').click();
    await sidebar.getByRole('heading', { name: 'tour.ipynb' }).waitFor();
    const { cells } = JSON.parse(readFileSync(join(folder, 'tour.ipynb'), 'utf8'));
    const connect = cells
      .map(({ source }) => [source].flat().join(''))
      .find((text) => text.startsWith('%connect'));
    expect(existsSync(join(folder, /askbook-examples\S*\w/.exec(connect)[0], 'askbook.yaml'))).toBe(
      true,
    );
    // JupyterLab leaves its own greeting unhandled when a kernel is shut down before it has replied.
    const isJupyterLabs = ({ message }) =>
      message.startsWith('Canceled future for kernel_info_request');
    expect(view.errors.filter((error) => !isJupyterLabs(error))).toEqual([]);
  });
});
