import type { Problem } from '../protocol/index.js';
import { EmbeddedModel } from './embedded/embedded-model.js';
import type { LanguageModel } from './language-model.js';
import { isSuitable } from './merit.js';
import { parseModelName } from './model-name.js';
import { OllamaModel } from './ollama/ollama-model.js';
import { hasCloudName, surveyOllama } from './ollama/survey.js';
import { installedModels, sameName } from './store/installed-models.js';
import { describeProgress, runningDownload } from './store/progress.js';

interface OpenOptions {
  readonly env: NodeJS.ProcessEnv;
  readonly signal?: AbortSignal;
}

export type OpenedModel =
  | { readonly model: LanguageModel; readonly notices: string[] }
  | { readonly model: null; readonly problem: Problem };

const GET_ONE =
  'Run `askbook model add` to fetch one, or start Ollama with a chat model such as qwen2.5-coder.';

const without = (
  cause: string,
  remedy: string,
  code: Problem['code'] = 'no-model',
): OpenedModel => ({
  model: null,
  problem: { code, cause, remedy },
});

async function openOllama(name: string, options: OpenOptions): Promise<OpenedModel> {
  const cloud = without(
    `${name} runs on Ollama's servers, so it is a cloud model.`,
    'Choose a model that runs here, or allow it with LLM_MODE=hybrid.',
    'egress-refused',
  );
  if (hasCloudName(name)) return cloud;
  const survey = await surveyOllama(options, name);
  if ('problem' in survey) return { model: null, problem: survey.problem };
  const [found] = survey.models;
  if (!found) return without(`Ollama has no model named ${name}.`, `Run \`ollama pull ${name}\`.`);
  if (found.kind === 'cloud') return cloud;
  if (found.kind === 'other') {
    return without(
      `Ollama does not offer ${name} for chat.`,
      '`askbook model` lists what can be used.',
    );
  }
  return { model: new OllamaModel(found, survey.address, options.env), notices: [] };
}

async function openEmbedded(name: string | undefined, { env }: OpenOptions): Promise<OpenedModel> {
  const { models, problems } = await installedModels(env);
  const found = models.find((model) => name === undefined || sameName(model.name, name));
  if (found) {
    const weak = `${found.name} is a weak model for writing SQL. \`askbook model add\` fetches a better one.`;
    return {
      model: new EmbeddedModel(found, env),
      notices: name || isSuitable(found) ? [] : [weak],
    };
  }
  const download = await runningDownload(env);
  if (download && (name === undefined || sameName(download.model, name))) {
    const cause = `The language model is not ready yet. ${describeProgress(download)}.`;
    return without(cause, 'Ask again when it is done. SQL works in the meantime.');
  }
  const missing = name ? `No embedded model is named ${name}.` : 'No language model is installed.';
  const names = models.map((model) => `embedded:${model.name}`).join(', ');
  const cause = [missing, ...problems.map((problem) => problem.cause)].join(' ');
  return without(cause, names ? `Choose from ${names}.` : GET_ONE);
}

async function openBest(options: OpenOptions): Promise<OpenedModel> {
  const survey = await surveyOllama(options);
  let passedOver = 'Ollama has no local chat model that suits Askbook.';
  if ('problem' in survey) {
    if (survey.absent) return openEmbedded(undefined, options);
    passedOver = survey.problem.cause;
  } else {
    const best = survey.models.find(isSuitable);
    if (best) return { model: new OllamaModel(best, survey.address, options.env), notices: [] };
  }
  const opened = await openEmbedded(undefined, options);
  if (!opened.model) return without(`${opened.problem.cause} ${passedOver}`, opened.problem.remedy);
  return { ...opened, notices: [`${passedOver} The embedded model is used.`, ...opened.notices] };
}

/** Opens a local model by its `--model` name, or the best there is. No weights are loaded yet. */
export async function openModel(
  name: string | undefined,
  options: OpenOptions,
): Promise<OpenedModel> {
  const choice = parseModelName(name);
  options.signal?.throwIfAborted();
  switch (choice.backend) {
    case 'automatic':
      return openBest(options);
    case 'ollama':
      return openOllama(choice.name, options);
    case 'embedded':
      return openEmbedded(choice.name, options);
    case 'none':
      return without(
        'The model is set to none.',
        'Choose one with `%model` or `--model`. `askbook model` lists them.',
      );
    case 'groq':
    case 'openai':
      return without(
        `${choice.backend}:${choice.name} is not a local model.`,
        'Use embedded or ollama:NAME.',
      );
  }
}
