import type { Answer } from './answer.js';

export type OperationEvent =
  /** Work has moved on. `detail` repeats with more text as, say, a model writes. */
  | { readonly kind: 'step'; readonly label: string; readonly detail?: string }
  | { readonly kind: 'notice'; readonly text: string }
  /** The rows are ready; the final answer differs only in its prose and timings. */
  | { readonly kind: 'answer'; readonly answer: Answer };

export interface RunOptions {
  readonly signal?: AbortSignal;
  readonly onEvent?: (event: OperationEvent) => void;
}

/** One line of `askbook doctor`. */
export interface Finding {
  readonly subject: string;
  readonly state: 'ok' | 'warning' | 'missing';
  readonly detail: string;
  readonly remedy?: string;
}
