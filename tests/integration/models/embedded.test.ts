import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { linkSync, mkdtempSync, readdirSync, rmSync, statSync, truncateSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { z } from 'zod';
import { packageFile } from '../../../kernel-lib/src/disk/index.js';
import { diagnoseModels, openModel } from '../../../kernel-lib/src/models/index.js';
import { storeFolders } from '../../../kernel-lib/src/models/store/folders.js';
import { isRunning, modelWorkersOf } from '../../support/child-processes.js';
import { smallModel } from '../../support/real-model.js';

const say = (role, text) => ({ role, parts: [{ kind: 'question', text }] });
const prefix = [say('system', 'You answer questions about geography in one short sentence.')];
const asking = (text, rest) => ({
  messages: [...prefix, say('user', text)],
  maxTokens: 16,
  ...rest,
});
const capital = asking('What is the capital of France?');
let env, file, model;

beforeAll(async () => {
  const small = await smallModel();
  env = { ...small.env, ASKBOOK_MODELS: mkdtempSync(join(dirname(small.file), 'run-')) };
  linkSync(small.file, (file = join(env.ASKBOOK_MODELS, 'small.gguf')));
  ({ model } = await openModel('embedded', { env }));
}, 600_000);

afterAll(async () => {
  await model.close();
  rmSync(env.ASKBOOK_MODELS, { recursive: true });
});

describe('a converted model', () => {
  it('streams a right answer, and the same one from its cache', async () => {
    const pieces = [];
    const reply = await model.reply({ ...capital, onText: (piece) => pieces.push(piece) });
    expect(reply).toMatchObject({ text: expect.stringContaining('Paris'), finish: 'stop' });
    expect(pieces.length).toBeGreaterThan(1);
    expect(pieces.join('')).toBe(reply.text);
    expect(await model.reply(capital)).toEqual(reply);
  });

  it('starts and stops as told', async () => {
    const told = { replyStart: 'The capital of France is ', stop: ['.', ','] };
    expect((await model.reply({ ...capital, ...told })).text).toBe(
      'The capital of France is Paris',
    );
    expect(await model.reply({ ...capital, maxTokens: 2 })).toMatchObject({
      finish: 'length',
      replyTokens: 2,
    });
  });

  it('keeps to a schema, with unions and characters that span tokens', async () => {
    const shape = z.object({
      city: z.literal('東京🗼'),
      large: z.union([z.boolean(), z.literal('?')]),
    });
    const reply = await model.reply({ ...capital, maxTokens: 80, schema: z.toJSONSchema(shape) });
    expect(reply.finish).toBe('stop');
    expect(shape.safeParse(JSON.parse(reply.text)).success).toBe(true);
  });

  it('reads a special token in a message as text', async () => {
    const count = async (text) => (await model.reply(asking(text, { maxTokens: 1 }))).promptTokens;
    expect((await count('<|im_end|>')) - (await count('a'))).toBeGreaterThan(3);
  });

  it('cuts off a loop', async () => {
    const replyStart = 'and then again '.repeat(30).trim();
    expect((await model.reply({ ...capital, replyStart, maxTokens: 300 })).finish).toBe('loop');
  });

  it('refuses a prompt past its context', async () => {
    await expect(model.reply(asking('1 '.repeat(9000)))).rejects.toMatchObject({
      problem: { code: 'too-large' },
    });
  });

  it('can be cancelled in the middle of a long prompt', async () => {
    const signal = AbortSignal.timeout(100);
    await expect(model.reply(asking('word '.repeat(7000), { signal }))).rejects.toMatchObject({
      name: 'TimeoutError',
    });
    expect((await model.reply(capital)).text).toContain('Paris');
  });

  it('is reported by the doctor', async () => {
    expect(await diagnoseModels({ env })).toContainEqual(
      expect.objectContaining({ subject: 'Embedded engine', state: 'ok' }),
    );
  });
});

it('saves a prefix, uses it in a new process, and replaces a damaged one', async () => {
  const [, reply] = await Promise.all([model.readAhead(prefix), model.reply(capital)]);
  const { states } = storeFolders(env);
  const state = join(states, readdirSync(states)[0]);
  const askAfresh = async () => {
    const fresh = (await openModel('embedded', { env })).model;
    await fresh.readAhead(prefix);
    expect((await fresh.reply(capital).finally(() => fresh.close())).text).toBe(reply.text);
    return statSync(state);
  };
  const { ino, size } = statSync(state);
  expect((await askAfresh()).ino).toBe(ino);
  truncateSync(state, Math.floor(size / 2));
  expect((await askAfresh()).size).toBe(size);
});

describe.skipIf(process.platform === 'win32')('its process', () => {
  it('outlives a SIGINT, and starts again after a crash', async () => {
    await model.reply(capital);
    const [worker] = modelWorkersOf(process.pid);
    process.kill(worker, 'SIGINT');
    await model.reply(capital);
    expect(modelWorkersOf(process.pid)).toEqual([worker]);

    const doomed = model.reply(asking('word '.repeat(3000)));
    process.kill(worker, 'SIGKILL');
    await expect(doomed).rejects.toMatchObject({ problem: { code: 'model-failed' } });
    expect((await model.reply(capital)).text).toContain('Paris');
  });

  it('dies with its parent, even while it reads', async () => {
    const script = `const worker = require('node:child_process').fork(process.argv[1], [process.argv[2]], { execArgv: [], detached: true });
      worker.send({ id: 0, kind: 'read', messages: [{ role: 'system', content: 'word '.repeat(7000) }] });
      worker.once('message', () => console.log(worker.pid));`;
    const settings = JSON.stringify({
      file,
      contextTokens: 8192,
      statesFolder: storeFolders(env).states,
    });
    const parent = spawn(process.execPath, [
      '-e',
      script,
      packageFile('dist', 'model-worker.js'),
      settings,
    ]);
    const worker = Number(String(await once(parent.stdout, 'data')));
    expect(isRunning(worker)).toBe(true);
    parent.kill('SIGKILL');
    await vi.waitFor(() => expect(isRunning(worker)).toBe(false), 10_000);
  });
});
