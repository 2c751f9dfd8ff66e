// The messages between the JupyterLab extension and the kernel. They travel on a comm, which the
// kernel serves outside its execute queue, so that they are answered while a cell runs.
import type { Answer, ModelIdentity } from './answer.js';
import type { Output } from './display/output.js';
import type { Decision, OperationEvent } from './events.js';

export const COMM_TARGET = 'askbook';
export const COMM_VERSION = 1;

/** A longer message is sent in parts, each a binary buffer of this many bytes. */
export const COMM_PART_BYTES = 1 << 20;

export type ToKernel =
  | {
      readonly kind: 'run';
      readonly id: string;
      /** Any operation in the session's table, except those that are for the command line only. */
      readonly operation: string;
      readonly input: Readonly<Record<string, unknown>>;
      /** The whole answer, or the output that a card draws: its first rows, and a chart. */
      readonly reply: 'answer' | 'output';
    }
  | { readonly kind: 'cancel'; readonly id: string }
  | { readonly kind: 'decide'; readonly approval: string; readonly decision: Decision };

/** SQL that waits for a person to run, edit or reject it. */
export interface PendingApproval {
  readonly id: string;
  readonly sql: string;
  /** Why the last edit could not run. */
  readonly problem?: string | undefined;
}

export type RunEvent =
  | Exclude<OperationEvent, { kind: 'answer' | 'bytes' }>
  /** The rows are ready, ahead of the prose. Sent only for a reply of `output`. */
  | { readonly kind: 'output'; readonly output: Output }
  | { readonly kind: 'approval'; readonly approval: PendingApproval };

export type FromKernel =
  | { readonly kind: 'ready'; readonly version: number }
  | { readonly kind: 'event'; readonly id: string; readonly event: RunEvent }
  /** Its buffer is the next piece of a file that the operation writes. */
  | { readonly kind: 'bytes'; readonly id: string }
  /** With `output`, the answer comes without its rows. */
  | {
      readonly kind: 'reply';
      readonly id: string;
      readonly answer: Answer;
      readonly output?: Output;
    }
  /** Its buffer is the next piece of a long message, as JSON in UTF-8. */
  | { readonly kind: 'part'; readonly last: boolean }
  /** A cell or a client may have changed the connection, the model or the conversation. */
  | {
      readonly kind: 'changed';
      readonly operation: string;
      readonly answeredBy?: ModelIdentity | undefined;
    };

/**
 * Comes with the answer to a question asked with `deferPin`. Given to the `pin` operation of any
 * kernel on the same data, it makes the questions replay there.
 */
export interface Replay {
  /** The questions that it follows up, and then its own. */
  readonly thread: readonly string[];
  readonly pins: readonly unknown[];
  /** Such as why one of them can have no pin. */
  readonly notices: readonly string[];
}

/** Stands beside the output of an operation that is still running in a cell. */
export const RUNNING_MIME = 'application/vnd.askbook.running+json';

export interface Running {
  readonly version: 1;
  /** What a `cancel` message names. */
  readonly id: string;
  readonly approval?: PendingApproval | undefined;
}
