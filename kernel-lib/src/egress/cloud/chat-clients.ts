import type { ChatCompletion } from 'groq-sdk/resources/chat/completions';
import type { ReleasedMessage } from '../destinations.js';
import { endpointFetch, type Sending } from './endpoint-fetch.js';
import type { Endpoint } from './endpoint.js';

interface Chat {
  readonly messages: ReleasedMessage[];
  /** For the reply and for any reasoning before it. */
  readonly maxTokens: number;
  readonly schema?: Record<string, unknown>;
}

export interface ChatReply {
  readonly text: string;
  readonly finish: 'stop' | 'length';
}

type Fetch = typeof globalThis.fetch;

export const OLLAMA_CONTEXT = 8192;

/** Groq, and whatever else speaks OpenAI's protocol. Stop words would end a model's reasoning too. */
export async function chatCompletion(
  endpoint: Endpoint,
  { messages, maxTokens, schema }: Chat,
  sending: Sending,
): Promise<ChatReply> {
  const { default: Groq } = await import('groq-sdk');
  const { service, model, url } = endpoint;
  const client = new Groq({
    baseURL: url.href,
    apiKey: 'added by the fetch',
    // It would sleep through any retry-after, deaf to a signal.
    maxRetries: 0,
    logLevel: 'off',
    fetch: endpointFetch(endpoint, sending) as Fetch,
  });
  const isOss = service === 'groq' && model.includes('gpt-oss');
  const format =
    isOss || service === 'openai'
      ? ({ type: 'json_schema', json_schema: { name: 'form', strict: true, schema } } as const)
      : ({ type: 'json_object' } as const);
  const body = {
    model,
    messages,
    max_completion_tokens: maxTokens,
    // OpenAI's reasoning models refuse any temperature.
    ...(service === 'groq' && { temperature: 0 }),
    ...(isOss && ({ reasoning_effort: 'low', include_reasoning: false } as const)),
    ...(schema && { response_format: format }),
  };
  const { choices } = await (service === 'groq'
    ? client.chat.completions.create(body)
    : client.post<ChatCompletion>('/chat/completions', { body }));
  const [choice] = choices;
  if (!choice) throw new Error('The reply has no choice');
  return {
    text: choice.message.content ?? '',
    finish: choice.finish_reason === 'stop' ? 'stop' : 'length',
  };
}

async function ollamaClient(endpoint: Endpoint, sending: Sending) {
  const { Ollama } = await import('ollama/browser');
  return new Ollama({ host: endpoint.url.href, fetch: endpointFetch(endpoint, sending) as Fetch });
}

export async function ollamaChat(
  endpoint: Endpoint,
  { messages, maxTokens, schema }: Chat,
  sending: Sending,
): Promise<ChatReply> {
  const client = await ollamaClient(endpoint, sending);
  const options = { num_ctx: OLLAMA_CONTEXT, num_predict: maxTokens, temperature: 0 };
  const body = { model: endpoint.model, messages, format: schema, think: false, truncate: false };
  let reply: ChatReply = { text: '', finish: 'length' };
  for await (const chunk of await client.chat({ ...body, options, stream: true })) {
    const finish = chunk.done && chunk.done_reason !== 'length' ? 'stop' : 'length';
    reply = { text: reply.text + chunk.message.content, finish };
  }
  return reply;
}

/** False for a model that this Ollama passes on to another server, and when it will not say. */
export async function ollamaRunsItself(endpoint: Endpoint, sending: Sending): Promise<boolean> {
  const client = await ollamaClient(endpoint, sending);
  const { models } = await client.list().catch(() => ({ models: [] }));
  const names = [endpoint.model, `${endpoint.model}:latest`];
  return models.some((listed) => names.includes(listed.name) && !('remote_host' in listed));
}
