import { AskbookError } from '../../protocol/index.js';
import { releasePart, releasePrompt } from '../destinations.js';
import type { Mode } from '../mode.js';
import type { PromptMessage, PromptPart } from '../prompt.js';
import { chatCompletion, ollamaChat, type ChatReply } from './chat-clients.js';
import { Cleared } from './cleared.js';
import { EndpointFault } from './endpoint-fault.js';
import type { Sending } from './endpoint-fetch.js';
import { barredBy, type Endpoint } from './endpoint.js';

export interface EndpointRequest {
  readonly messages: readonly PromptMessage[];
  readonly maxTokens: number;
  /** A JSON schema, as text. */
  readonly schema?: PromptPart;
}

export interface EndpointReply extends ChatReply {
  /** The text again, where a cloud model wrote it and so may be shown it. */
  readonly echo: Cleared;
}

const REASONING = /^\s*<think>[^]*?(<\/think>|$)/;

/** The one way to a model behind an address. Throws `EndpointFault` when it does not answer. */
export async function sendChat(
  endpoint: Endpoint,
  request: EndpointRequest,
  sending: Sending & { readonly mode: Mode },
): Promise<EndpointReply> {
  const bar = barredBy(sending.mode, endpoint);
  if (bar) throw AskbookError.of(bar);
  const destination = endpoint.trusted ? 'trusted' : 'elsewhere';
  const schema = request.schema && releasePart(request.schema, destination);
  const chat = {
    messages: releasePrompt(request.messages, destination),
    maxTokens: request.maxTokens,
    schema: schema === undefined ? undefined : (JSON.parse(schema) as Record<string, unknown>),
  };
  try {
    const send = endpoint.service === 'ollama' ? ollamaChat : chatCompletion;
    const reply = await send(endpoint, chat, sending);
    const text = reply.text.replace(REASONING, '').trim();
    return { text, finish: reply.finish, echo: new Cleared('sql', endpoint.trusted ? '' : text) };
  } catch (error) {
    sending.signal.throwIfAborted();
    // The SDK wraps what its fetch throws.
    const fault = [error, (error as Error).cause].find((each) => each instanceof EndpointFault);
    throw fault ?? new EndpointFault('outage', endpoint, { reason: 'its reply could not be read' });
  }
}
