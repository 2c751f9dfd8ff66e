import { isSuitable, type ModelFacts } from './merit.js';
import { surveyOllama } from './ollama/survey.js';
import { installedModels } from './store/installed-models.js';

interface ListedModel {
  /** As `--model` takes it. */
  readonly name: string;
  readonly where: 'local';
  readonly bytes: number;
  /** Whether it is good enough to be chosen unasked. */
  readonly suitable: boolean;
  /** Whether it is the one used when no model is named. */
  readonly automatic: boolean;
}

/** The models that can really be used: Ollama's and then the embedded ones, each best first. */
export async function listModels(options: {
  env: NodeJS.ProcessEnv;
  signal?: AbortSignal;
}): Promise<ListedModel[]> {
  const [survey, installed] = await Promise.all([
    surveyOllama(options),
    installedModels(options.env),
  ]);
  const served = 'models' in survey ? survey.models.filter(({ kind }) => kind === 'chat') : [];
  const chosen = served.find(isSuitable) ?? installed.models[0];
  const listed = (backend: string, model: ModelFacts): ListedModel => ({
    name: `${backend}:${model.name.replace(/:latest$/, '')}`,
    where: 'local',
    bytes: model.bytes,
    suitable: isSuitable(model),
    automatic: model === chosen,
  });
  return [
    ...served.map((model) => listed('ollama', model)),
    ...installed.models.map((model) => listed('embedded', model)),
  ];
}
