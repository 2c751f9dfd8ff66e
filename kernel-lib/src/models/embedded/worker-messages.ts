import type { ReleasedMessage } from '../../egress/index.js';
import type { Problem } from '../../protocol/index.js';
import type { Reply, ReplyRequest } from '../language-model.js';

/** The worker's one argument, as JSON. */
export interface WorkerSettings {
  readonly file: string;
  readonly contextTokens: number;
  readonly statesFolder: string;
}

export interface ReplyJob extends Omit<ReplyRequest, 'messages' | 'signal' | 'onText'> {
  readonly kind: 'reply';
  readonly messages: readonly ReleasedMessage[];
}

export type Job =
  ReplyJob | { readonly kind: 'read'; readonly messages: readonly ReleasedMessage[] };

export type ToWorker = { readonly id: number } & (Job | { readonly kind: 'cancel' });

export type FromWorker =
  /** Some job has moved on, so those queued behind it are not hung. */
  | { readonly kind: 'alive' }
  | { readonly kind: 'text'; readonly id: number; readonly piece: string }
  | { readonly kind: 'done'; readonly id: number; readonly reply?: Reply }
  | { readonly kind: 'failed'; readonly id: number; readonly problem: Problem };
