import { OLLAMA_CONTEXT, type Endpoint } from '../../egress/index.js';
import type { ModelIdentity } from '../../protocol/index.js';
import type { LanguageModel, Reply, ReplyRequest } from '../language-model.js';
import { callEndpoint } from './call-endpoint.js';
import type { RemoteOptions } from './find-endpoint.js';

const PATIENCE_SECONDS = 180;

/** An endpoint that the user trusts, in the place of a local model. It counts no tokens. */
export class TrustedModel implements LanguageModel {
  readonly identity: ModelIdentity;
  readonly contextTokens = OLLAMA_CONTEXT;

  constructor(
    private readonly endpoint: Endpoint,
    private readonly options: RemoteOptions,
  ) {
    this.identity = {
      where: 'local',
      name: `${endpoint.model} (trusted, at ${endpoint.url.host})`,
    };
  }

  async reply({ messages, maxTokens, schema, signal, onText }: ReplyRequest): Promise<Reply> {
    const { text, finish } = await callEndpoint(
      this.endpoint,
      { messages, maxTokens, schema: schema && { kind: 'values', text: JSON.stringify(schema) } },
      { ...this.options, signal, patienceSeconds: PATIENCE_SECONDS },
    );
    onText?.(text);
    return { text, finish, promptTokens: 0, replyTokens: 0 };
  }

  readAhead = (): Promise<void> => Promise.resolve();
  close = (): Promise<void> => Promise.resolve();
}
