import type { Answer } from './answer.js';

export type OperationEvent =
  /** Work has moved on. `detail` repeats with more text as, say, a model writes. */
  | { readonly kind: 'step'; readonly label: string; readonly detail?: string }
  | { readonly kind: 'notice'; readonly text: string }
  /** The next piece of a file that the operation writes for its caller. */
  | { readonly kind: 'bytes'; readonly bytes: Uint8Array }
  /** The rows are ready; the final answer differs only in its prose and timings. */
  | { readonly kind: 'answer'; readonly answer: Answer };

export type Decision =
  { readonly kind: 'run' | 'reject' } | { readonly kind: 'edit'; readonly sql: string };

export interface ApprovalRequest {
  readonly sql: string;
  /** Why the last edit could not run. */
  readonly problem?: string | undefined;
}

export interface RunOptions {
  /** Asks a person about a model's SQL. Absent where nobody can answer. */
  readonly approve?: (request: ApprovalRequest) => Promise<Decision>;
  /** Asks a person for a password, unseen. Absent where nobody can answer. */
  readonly askSecret?: (prompt: string) => Promise<string>;
  /** The caller's W3C trace context. */
  readonly traceparent?: string | undefined;
  /** For the audit log. With `mcp`, the answer is also capped and redacted for a model. */
  readonly via?: 'http' | 'mcp';
  readonly address?: string | undefined;
  readonly signal?: AbortSignal;
  readonly onEvent?: (event: OperationEvent) => void;
}
