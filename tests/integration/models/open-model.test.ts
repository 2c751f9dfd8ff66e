import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { preferredModel } from '../../../kernel-lib/src/models/default-model.js';
import { diagnoseModels, listModels, openModel } from '../../../kernel-lib/src/models/index.js';
import { byMerit } from '../../../kernel-lib/src/models/merit.js';
import { headerOnlyGguf } from '../../support/fake-hub.js';
import { absentOllama, startScriptedModel } from '../../support/scripted-model.js';

const UNUSABLE = [
  { name: 'embedder:latest', capabilities: ['embedding'] },
  { name: 'giant:120b-cloud' },
  { name: 'renamed:latest', remoteHost: 'https://cloud.invalid' },
];

/** With no `models`, Ollama is not running. */
async function machine(models, files = {}) {
  const server = await startScriptedModel([], { models });
  onTestFinished(() => server.close());
  for (const [name, body] of Object.entries(files)) {
    writeFileSync(join(server.env.ASKBOOK_MODELS, `${name}.gguf`), body);
  }
  return { env: { ...server.env, ...(!models && { OLLAMA_HOST: await absentOllama() }) } };
}

describe('the automatic choice', () => {
  const files = { tiny: headerOnlyGguf({ parameters: 1e8 }), good: headerOnlyGguf() };

  it("is the best of Ollama's local chat models, as the list says", async () => {
    const chat = [{ name: 'llama2:7b' }, { name: 'qwen2.5-coder:7b' }];
    const options = await machine([...UNUSABLE, ...chat], files);
    expect(await openModel(undefined, options)).toMatchObject({
      model: { identity: { where: 'local', name: 'qwen2.5-coder:7b' } },
      notices: [],
    });
    expect((await listModels(options)).map(({ name, automatic }) => [name, automatic])).toEqual([
      ['ollama:qwen2.5-coder:7b', true],
      ['ollama:llama2:7b', false],
      ['embedded:good', false],
      ['embedded:tiny', false],
    ]);
  });

  it('is the best embedded model where Ollama is not running', async () => {
    expect(await openModel(undefined, await machine(undefined, files))).toMatchObject({
      model: { identity: { name: 'good' }, contextTokens: 4096 },
      notices: [],
    });
  });

  it('says why it passed over an Ollama that runs', async () => {
    const options = await machine([...UNUSABLE, { name: 'toy:135m', parameters: 1e8 }], files);
    const { model, notices } = await openModel(undefined, options);
    expect(model.identity.name).toBe('good');
    expect(notices).toEqual([expect.stringContaining('no local chat model')]);
  });

  it('says how to get a model, and names a broken file', async () => {
    const options = await machine(undefined, { broken: 'GGUF' });
    expect((await openModel(undefined, options)).problem).toEqual({
      code: 'no-model',
      cause: expect.stringContaining('broken.gguf is damaged'),
      remedy: expect.stringContaining('askbook model add'),
    });
    const findings = await diagnoseModels(options);
    expect(findings.map(({ state }) => state)).toEqual(['missing', 'ok', 'warning']);
  });

  it('passes over a model that does not fit in memory', () => {
    const model = (name, parameters) => ({
      name,
      parameters,
      bytes: parameters / 2,
      trainedContext: 8192,
    });
    const models = [model('big', 70e9), model('small', 7e9)];
    expect([16e9, 128e9].map((memory) => byMerit(models, memory)[0].name)).toEqual([
      'small',
      'big',
    ]);
  });

  it('prefers a larger download only with a fast GPU', () => {
    expect(preferredModel(['cuda', false], 16e9)).toContain('Qwen3-4B');
    expect(preferredModel(['vulkan', false], 16e9)).toContain('Coder-1.5B');
  });
});

describe('a named model', () => {
  it.each([
    ['none', 'no-model', /set to none/],
    ['groq:openai/gpt-oss-20b', 'no-model', /not a local model/],
    ['ollama:giant:120b-cloud', 'egress-refused', /Ollama's servers/],
    ['ollama:renamed', 'egress-refused', /Ollama's servers/],
    ['ollama:embedder', 'no-model', /for chat/],
    ['ollama:other', 'no-model', /no model named other/],
    ['embedded:../other', 'no-model', /No embedded model is named/],
  ])('%s is not opened', async (name, code, cause) => {
    expect(await openModel(name, await machine(UNUSABLE))).toMatchObject({
      model: null,
      problem: { code, cause: expect.stringMatching(cause) },
    });
  });

  it.each(['', 'qwen3', 'ollama', 'ollama:', 'none:x', 'gpt:4'])(
    '%j is wrong usage',
    async (name) => {
      await expect(openModel(name, await machine())).rejects.toMatchObject({
        problem: { code: 'usage' },
      });
    },
  );

  it('is refused on another host', async () => {
    const { problem } = await openModel('ollama:x', { env: { OLLAMA_HOST: 'gpu.invalid' } });
    expect(problem.code).toBe('egress-refused');
  });
});
