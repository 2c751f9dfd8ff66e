import {
  addressIn,
  barredBy,
  isDeclaredTrusted,
  isLoopback,
  ollamaLocation,
  ollamaRunsItself,
  timeLimit,
} from '../../egress/index.js';
import type { Endpoint, Mode, Receipt } from '../../egress/index.js';
import type { Problem } from '../../protocol/index.js';
import { parseModelName } from '../model-name.js';
import { hasCloudName, surveyOllama } from '../ollama/survey.js';

export interface RemoteOptions {
  readonly env: NodeJS.ProcessEnv;
  readonly mode: Mode;
  readonly receipt: Receipt;
  readonly signal?: AbortSignal;
}

const GROQ_ADDRESS = 'https://api.groq.com';
const GROQ_MODEL = 'openai/gpt-oss-120b';
const PATIENCE_MS = 10_000;

const unset = (variable: string, what: string): Problem => ({
  code: 'no-model',
  cause: `${variable} is not set, so ${what} is not used.`,
  remedy: `Set ${variable} to use it.`,
});

/** The endpoint that a `--model` name means, or why it is not used. Nothing for a local model. */
export async function findEndpoint(
  name: string | undefined,
  options: RemoteOptions,
): Promise<Endpoint | Problem | undefined> {
  const { env, mode } = options;
  const choice = parseModelName(name);
  const usable = (endpoint: Endpoint) => barredBy(mode, endpoint) ?? endpoint;
  if (choice.backend === 'groq' || (choice.backend === 'automatic' && mode === 'hybrid')) {
    const model = 'name' in choice ? choice.name : env.GROQ_MODEL?.trim() || GROQ_MODEL;
    const url = addressIn('GROQ_BASE_URL', env.GROQ_BASE_URL || GROQ_ADDRESS);
    const key = env.GROQ_API_KEY?.trim();
    const found = usable({ service: 'groq', url, model, key, trusted: false });
    return key || 'code' in found ? found : unset('GROQ_API_KEY', 'Groq');
  }
  if (choice.backend === 'openai') {
    if (!env.OPENAI_BASE_URL) return unset('OPENAI_BASE_URL', `openai:${choice.name}`);
    const url = addressIn('OPENAI_BASE_URL', env.OPENAI_BASE_URL);
    const trusted = isDeclaredTrusted(url, env) && !hasCloudName(choice.name);
    const key = env.OPENAI_API_KEY?.trim();
    return usable({ service: 'openai', url, model: choice.name, key, trusted });
  }
  const ollama = choice.backend === 'ollama' && (await ollamaEndpoint(choice.name, options));
  return ollama ? usable(ollama) : undefined;
}

async function ollamaEndpoint(model: string, options: RemoteOptions) {
  const { env, mode, signal } = options;
  const url = ollamaLocation(env);
  if (!(url instanceof URL)) return undefined;
  const cloud: Endpoint = { service: 'ollama', url, model, trusted: false };
  if (hasCloudName(model)) return cloud;
  if (isLoopback(url)) {
    // In any other mode, opening it as a local model finds this out and refuses.
    const survey = mode === 'hybrid' && (await surveyOllama(options, model));
    return survey && 'models' in survey && survey.models[0]?.kind === 'cloud' ? cloud : undefined;
  }
  if (!isDeclaredTrusted(url, env)) return cloud;
  const trusted = { ...cloud, trusted: true };
  if (barredBy(mode, trusted)) return trusted;
  const patience = timeLimit(PATIENCE_MS, signal);
  return (await ollamaRunsItself(trusted, { ...options, signal: patience })) ? trusted : cloud;
}
