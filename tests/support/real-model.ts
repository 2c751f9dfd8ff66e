import { fileURLToPath } from 'node:url';
import { addModel, listModels } from '../../kernel-lib/src/models/index.js';
import { storeFolders } from '../../kernel-lib/src/models/store/folders.js';
import { absentOllama } from './scripted-model.js';

const TEST_CACHE = fileURLToPath(
  new URL('../../node_modules/.cache/askbook-test-models', import.meta.url),
);

/** SmolLM2-135M-Instruct, fetched once into a cache for tests. It runs, but writes poor SQL. */
export async function smallModel() {
  const env = { ASKBOOK_MODELS: TEST_CACHE, OLLAMA_HOST: await absentOllama() };
  const source = 'hf:HuggingFaceTB/SmolLM2-135M-Instruct';
  const { name, file } = await addModel(source, { env: { ...process.env, ...env } });
  return { env, name: `embedded:${name}`, file, capable: false };
}

async function installedModel() {
  const env = {
    ASKBOOK_MODELS: storeFolders(process.env).models,
    OLLAMA_HOST: await absentOllama(),
  };
  const best = (await listModels({ env })).find(({ suitable }) => suitable);
  return best && { env, name: best.name, capable: true };
}

/**
 * The embedded model installed on this machine, or else the small one. `name` is for `--model`, and
 * `capable` says whether right answers may be expected. It needs `npm run build` to have run.
 */
export async function realModel() {
  const model = (await installedModel()) ?? (await smallModel());
  console.info(`Real model: ${model.name}${model.capable ? '' : ' (no larger one is installed)'}`);
  return model;
}
