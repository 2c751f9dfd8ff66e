import type { PromptMessage } from '../egress/index.js';
import type { ModelIdentity } from '../protocol/index.js';

export interface ReplyRequest {
  readonly messages: readonly PromptMessage[];
  readonly maxTokens: number;
  /** 0, the default, is greedy. */
  readonly temperature?: number;
  readonly stop?: readonly string[];
  /** Words put in the model's mouth where the backend can; the reply's text then starts with them. */
  readonly replyStart?: string;
  /** A JSON schema that the reply is constrained to. */
  readonly schema?: Readonly<Record<string, unknown>>;
  readonly signal?: AbortSignal;
  /** Called with each new piece of the reply. */
  readonly onText?: (piece: string) => void;
}

export interface Reply {
  readonly text: string;
  /** `loop`: it began to repeat itself and was cut off. */
  readonly finish: 'stop' | 'length' | 'loop';
  readonly promptTokens: number;
  readonly replyTokens: number;
}

/** Methods throw `AskbookError` (`model-failed`, or `too-large` for a prompt past the context). */
export interface LanguageModel {
  readonly identity: ModelIdentity;
  readonly contextTokens: number;
  /** True for one that repeats its SQL when it is asked to correct it. */
  readonly isSmall?: boolean;
  reply(request: ReplyRequest): Promise<Reply>;
  /** Reads a prefix into the model's cache, so that a later reply that starts with it is quick. */
  readAhead(prefix: readonly PromptMessage[], signal?: AbortSignal): Promise<void>;
  close(): Promise<void>;
}
