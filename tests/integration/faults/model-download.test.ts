import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { layout } from '../../../kernel-lib/setup/layout.js';
import { addModel, listModels, openModel } from '../../../kernel-lib/src/models/index.js';
import { headerOnlyGguf, startFakeHub } from '../../support/fake-hub.js';
import { scratchFolder } from '../../support/scratch-folder.js';
import { hasSizeLimit, withSizeLimit } from './size-limit.js';

const gguf = headerOnlyGguf();
const SOURCE = 'hf:team/Chat-GGUF:Q4_K_M';
const HALF = gguf.length >> 1;
const sendHalf = (response, body, then) => response.write(body.subarray(0, HALF), then);

async function openStore() {
  const hub = await startFakeHub({ 'team/Chat-GGUF': { 'chat-q4_k_m.gguf': gguf } });
  onTestFinished(hub.close);
  const folder = scratchFolder();
  const env = { ...process.env, ...hub.env, ASKBOOK_MODELS: folder };
  const find = (ending) =>
    readdirSync(folder, { recursive: true })
      .filter((name) => name.endsWith(ending))
      .map((name) => join(folder, name));
  async function expectResumed(from) {
    expect(await listModels({ env })).toEqual([]);
    expect(readFileSync((await addModel(SOURCE, { env })).file).equals(gguf)).toBe(true);
    expect(hub.downloads().at(-1).range).toBe(`bytes=${from}-`);
    expect(find('.partial')).toEqual([]);
  }
  const halfArrived = () =>
    vi.waitUntil(() => find('.partial').some((file) => statSync(file).size === HALF), 60_000);
  return { hub, folder, env, find, halfArrived, expectResumed };
}

test('a download carries on after a dropped connection', async () => {
  const { hub, halfArrived, expectResumed } = await openStore();
  hub.faults.push((response, body) =>
    sendHalf(response, body, () => halfArrived().then(() => response.destroy())),
  );
  await expectResumed(HALF);
});

test('it tells a kernel how far it has come, and resumes after a cancel', async () => {
  const { hub, env, halfArrived, expectResumed } = await openStore();
  hub.faults.push(sendHalf);
  const cancel = new AbortController();
  const adding = addModel(SOURCE, { env, signal: cancel.signal });
  const cause = async () => (await openModel(undefined, { env })).problem.cause;
  await halfArrived();
  await vi.waitFor(async () => expect(await cause()).toMatch(/(49|50)% of 200 kB/), 10_000);
  cancel.abort();
  await expect(adding).rejects.toMatchObject({ name: 'AbortError' });
  expect(await cause()).toBe('No language model is installed.');
  await expectResumed(HALF);
});

test('it resumes after a kill', async () => {
  const { hub, env, find, halfArrived, expectResumed } = await openStore();
  hub.faults.push(sendHalf);
  const child = spawn(process.execPath, [layout().bundle, 'model', 'add', SOURCE], { env });
  const exited = once(child, 'exit');
  await halfArrived().finally(() => child.kill('SIGKILL'));
  await exited;
  // The dead process's lock would be taken over after 15 seconds.
  for (const lock of find('.lock')) utimesSync(lock, 0, 0);
  await expectResumed(HALF);
});

test.skipIf(!hasSizeLimit)('a full disk is not blamed on the network', async () => {
  const { folder, env, expectResumed } = await openStore();
  expect(await withSizeLimit(51_200, ['model', 'add', SOURCE], { cwd: folder, env })).toMatchObject(
    {
      code: 1,
      said: expect.stringMatching(/no room on the disk for the model.*ASKBOOK_MODELS/),
    },
  );
  await expectResumed(51_200);
});
