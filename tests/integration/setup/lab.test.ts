import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { layout } from '../../../kernel-lib/setup/layout.js';
import { labArguments } from '../../../kernel-lib/setup/tasks/start.js';
import { startLab } from '../../support/jupyter.js';

let lab: Awaited<ReturnType<typeof startLab>>;
beforeAll(async () => void (lab = await startLab()));
afterAll(() => lab?.stop());

const request = (path, method = 'GET') =>
  fetch(lab.url + path, { method, headers: { authorization: `token ${lab.token}` } });

async function pageConfig() {
  const page = await (await request('/lab')).text();
  return JSON.parse(/id="jupyter-config-data"[^>]*>(.*?)<\/script>/s.exec(page)![1]);
}

test('npm start opens the tour, unless told what to open', () => {
  expect(labArguments(['--port', '9000'])).toEqual([
    '--LabApp.default_url=/lab/tree/notebooks/tour.ipynb',
    '--port',
    '9000',
  ]);
  for (const args of [['--notebook-dir=elsewhere'], [layout().root]]) {
    expect(labArguments(args)).toEqual(args);
  }
});

test('it starts without an error', () => {
  expect(lab.output()).not.toMatch(/Error\b|Traceback|^\[E /m);
});

test('the Askbook kernel is the default', async () => {
  const { default: name, kernelspecs } = await (await request('/api/kernelspecs')).json();
  expect(name).toBe('askbook');
  expect(kernelspecs.askbook.spec).toMatchObject({
    argv: [expect.stringMatching(/node(\.exe)?$/), layout().bundle, 'kernel', '{connection_file}'],
    language: 'typescript',
    interrupt_mode: 'signal',
  });
});

test('the extension is served', async () => {
  const { federated_extensions: extensions } = await pageConfig();
  const { name, load } = extensions.find(({ name }) => name.includes('askbook'));
  expect((await request(`/lab/extensions/${name}/${load}`)).status).toBe(200);
});

test('news, update checks and the extension store are off', async () => {
  const { news, extensionManager } = await pageConfig();
  expect(news.disabled).toBe(true);
  expect(extensionManager.can_install).toBe(false);
  expect(await (await request('/lab/api/update')).json()).toEqual({ notification: null });
});

test('a request without the token is refused', async () => {
  expect((await fetch(`${lab.url}/api/contents`)).status).toBe(403);
});

test('stopping it stops its kernels first', async () => {
  const { id } = await (await request('/api/kernels', 'POST')).json();
  await vi.waitFor(() => expect(lab.output()).toContain(`Kernel started: ${id}`));
  await lab.stop();
  expect(lab.output()).toContain(`Kernel shutdown: ${id}`);
});
