import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, it, onTestFinished } from 'vitest';
import { packageFile } from '../../../kernel-lib/src/disk/index.js';
import { headerOnlyGguf, startFakeHub } from '../../support/fake-hub.js';
import { startScriptedModel } from '../../support/scripted-model.js';

// Through the bundle, where CommonJS packages load differently than they do from source.
it('adds the default model in plain lines, lists it and removes it', async () => {
  const hub = await startFakeHub({
    'HuggingFaceTB/SmolLM2-1.7B-Instruct': { 'a.gguf': headerOnlyGguf() },
  });
  const ollama = await startScriptedModel([], {
    models: [{ name: 'toy:latest', parameters: 8e6 }],
  });
  onTestFinished(() => Promise.all([hub.close(), ollama.close()]));
  const model = async (...args) => {
    const command = [packageFile('dist', 'askbook.js'), 'model', ...args];
    const env = { ...process.env, ...hub.env, ...ollama.env };
    return (await promisify(execFile)(process.execPath, command, { env })).stdout;
  };

  const added = await model('add');
  expect(added).toMatch(/refused Qwen[^]*: 100% of 200 kB\n.*SmolLM2-1.7B-Instruct is ready.\n$/);
  expect(added).not.toContain('\r');
  expect(await model()).toMatch(
    /^ollama:toy .* 1 MB\nembedded:SmolLM2-1.7B-Instruct .*\(default\)\n$/,
  );
  await model('remove', 'SmolLM2-1.7B-Instruct');
  expect(JSON.parse(await model('list', '--json')).models).toMatchObject([{ name: 'ollama:toy' }]);
  await expect(model('remove', 'other')).rejects.toMatchObject({ code: 2 });
});
