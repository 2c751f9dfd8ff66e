import type { ModelResponse, Ollama } from 'ollama/browser';
import { ollamaAddress, timeLimit } from '../../egress/index.js';
import type { Problem } from '../../protocol/index.js';
import { byMerit, type ModelFacts } from '../merit.js';
import { ollamaClient } from './client.js';

interface OllamaEntry extends ModelFacts {
  readonly kind: 'chat' | 'cloud' | 'other';
}

type OllamaSurvey =
  | { readonly address: URL; readonly models: readonly OllamaEntry[] }
  /** `absent`: nothing listens there, which is usual and worth no notice. */
  | { readonly problem: Problem; readonly absent: boolean };

/** The fields that are read, as the server really sends them. */
interface Shown {
  readonly remote_host?: string;
  readonly capabilities?: readonly string[];
  readonly model_info?: Readonly<Record<string, unknown>>;
}

const PATIENCE_MS = 10_000;

export const hasCloudName = (name: string): boolean => /[:-]cloud$/i.test(name);

async function describe(client: Ollama, listed: ModelResponse & Shown): Promise<OllamaEntry> {
  const { name, size: bytes } = listed;
  const unusable = { name, bytes, parameters: 0, trainedContext: 0 };
  // Ollama passes even a look at a cloud model on to its servers.
  if (hasCloudName(name) || listed.remote_host) return { ...unusable, kind: 'cloud' };
  const shown = (await client.show({ model: name }).catch(() => ({}))) as Shown;
  if (shown.remote_host) return { ...unusable, kind: 'cloud' };
  if (!shown.capabilities?.includes('completion')) return { ...unusable, kind: 'other' };
  const info = shown.model_info ?? {};
  return {
    ...unusable,
    kind: 'chat',
    parameters: Number(info['general.parameter_count'] ?? 0),
    trainedContext: Number(info[`${String(info['general.architecture'])}.context_length`] ?? 4096),
  };
}

/** False for a model that Ollama passes on to its own servers. */
export async function isOwnModel(client: Ollama, listed: ModelResponse): Promise<boolean> {
  return (await describe(client, listed)).kind !== 'cloud';
}

/** What the user's Ollama has, best first. With `only`, just the model of that name. */
export async function surveyOllama(
  { env, signal }: { env: NodeJS.ProcessEnv; signal?: AbortSignal },
  only?: string,
): Promise<OllamaSurvey> {
  const address = ollamaAddress(env);
  if (!(address instanceof URL)) return { problem: address, absent: false };
  const patience = timeLimit(PATIENCE_MS, signal);
  try {
    const client = await ollamaClient(address, patience);
    const wanted = only?.toLowerCase();
    const listed = (await client.list()).models.filter(
      ({ name }) => !wanted || [wanted, `${wanted}:latest`].includes(name.toLowerCase()),
    );
    const models = await Promise.all(listed.map((model) => describe(client, model)));
    patience.throwIfAborted();
    return { address, models: byMerit(models) };
  } catch (error) {
    signal?.throwIfAborted();
    const absent = (error as { cause?: { code?: string } }).cause?.code === 'ECONNREFUSED';
    const cause = `Ollama ${absent ? 'is not running' : 'does not answer properly'} at ${address.host}.`;
    const remedy = 'Start it with `ollama serve`, or set OLLAMA_HOST to where it listens.';
    return { problem: { code: 'no-model', cause, remedy }, absent };
  }
}
