import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import {
  addModel,
  fetchDefaultModel,
  listModels,
  removeModel,
} from '../../../kernel-lib/src/models/index.js';
import { headerOnlyGguf, startFakeHub } from '../../support/fake-hub.js';
import { absentOllama, startScriptedModel } from '../../support/scripted-model.js';

const gguf = headerOnlyGguf();
const SOURCE = 'hf:team/Chat-GGUF:Q4_K_M';
let hub, env, folder;

beforeEach(async () => {
  hub = await startFakeHub({
    'team/Chat-GGUF': { 'chat-q8_0.gguf': 'other', 'chat-q4_k_m.gguf': gguf },
    'team/Bert': {
      'config.json': '{"model_type":"bert"}',
      'tokenizer.json': '{}',
      'model.safetensors': 'x',
    },
    'HuggingFaceTB/SmolLM2-1.7B-Instruct': { 'stand-in.gguf': gguf },
  });
  folder = mkdtempSync(join(tmpdir(), 'askbook-store-'));
  env = {
    ...hub.env,
    ASKBOOK_MODELS: join(folder, 'my models'),
    OLLAMA_HOST: await absentOllama(),
  };
});

afterEach(() => {
  hub.close();
  rmSync(folder, { recursive: true });
});

const names = async () => (await listModels({ env })).map(({ name }) => name);

describe('from the hub', () => {
  it('takes the named quantisation, with the token, once even when two ask at once', async () => {
    const add = () => addModel(SOURCE, { env: { ...env, HF_TOKEN: 'key' } });
    const results = await Promise.all([add(), add()]);
    expect(results.map(({ added }) => added).sort()).toEqual([false, true]);
    expect(readFileSync(results[0].file).equals(gguf)).toBe(true);
    expect(hub.downloads()).toMatchObject([{ authorization: 'Bearer key' }]);
    expect(await names()).toEqual(['embedded:Chat-Q4_K_M']);
  });

  it('installs nothing that fails its checksum, and starts afresh', async () => {
    hub.faults.push((response, body) => response.end(body.fill(7, 1000, 1001)));
    await expect(addModel(SOURCE, { env })).rejects.toThrow(/arrived damaged/);
    expect(await names()).toEqual([]);
    expect((await addModel(SOURCE, { env })).added).toBe(true);
  });

  it.each([
    ['hf:team/Chat-GGUF:Q2_K', /chat-q8_0.gguf, chat-q4_k_m.gguf/],
    ['team/Bert', /architecture is bert/],
    ['hf:team/Private', /HF_TOKEN/],
    ['models/typo.gguf', /not a file, a folder or a name/],
  ])('refuses %s before fetching weights', async (source, message) => {
    await expect(addModel(source, { env })).rejects.toThrow(message);
    expect(hub.downloads().filter(({ url }) => !url.endsWith('.json'))).toEqual([]);
  });
});

describe('the default model', () => {
  it('falls back in words when the hub refuses, and is fetched only once', async () => {
    const notices = [];
    const fetchIt = () => fetchDefaultModel({ env, onNotice: (text) => notices.push(text) });
    expect(await fetchIt()).toEqual({ name: 'embedded:SmolLM2-1.7B-Instruct', added: true });
    const asked = hub.requests.length;
    expect((await fetchIt()).added).toBe(false);
    expect(hub.requests).toHaveLength(asked);
    expect(notices).toEqual([expect.stringMatching(/refused Qwen.*Taking SmolLM2/)]);
  });

  it('is not fetched when Ollama has a suitable one', async () => {
    const ollama = await startScriptedModel();
    const result = await fetchDefaultModel({ env: { ...env, ...ollama.env } }).finally(
      ollama.close,
    );
    expect(result).toEqual({ name: 'ollama:scripted', added: false });
    expect(hub.requests).toEqual([]);
  });
});

describe('from a file', () => {
  const addFile = (body) => {
    writeFileSync(join(folder, 'My Model (1).GGUF'), body);
    return addModel(join(folder, 'My Model (1).GGUF'), { env });
  };

  it('copies it, and removes only the copy', async () => {
    await addFile(gguf);
    expect(await names()).toEqual(['embedded:My-Model-1']);
    await expect(removeModel('../my models', { env })).rejects.toThrow(/No embedded model/);
    await removeModel('embedded:my-model-1', { env });
    expect(await names()).toEqual([]);
    expect(existsSync(join(folder, 'My Model (1).GGUF'))).toBe(true);
  });

  it.each([
    ['an empty file', '', /not a GGUF file/],
    ['a web page', '<!doctype html>', /not a GGUF file/],
    ['half a header', gguf.subarray(0, 60), /cut short/],
    ['half the weights', gguf.subarray(0, 50_000), /cut short/],
    ['a base model', headerOnlyGguf({ chat: false }), /not a chat model/],
  ])('refuses %s', async (_, body, message) => {
    await expect(addFile(body)).rejects.toThrow(message);
    expect(await names()).toEqual([]);
  });
});
