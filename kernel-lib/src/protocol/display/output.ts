import type { Answer, AnswerStep } from '../answer.js';
import type { Chart } from './chart.js';

export const OUTPUT_MIME = 'application/vnd.askbook+json';
export const OUTPUT_VERSION = 1;

export interface Step {
  readonly label: string;
  readonly detail?: string | undefined;
}

/** Adds a step or a notice to those under way. A step that repeats takes its own place. */
export function addStep(steps: Step[], event: Step | { readonly text: string }): void {
  const step = 'label' in event ? event : { label: event.text };
  if (steps.at(-1)?.label === step.label) steps.pop();
  steps.push(step);
}

export interface ShownStep extends AnswerStep {
  /** Its rows are the answer's own, and are not kept twice. */
  readonly isMain?: boolean;
}

/** The part of an answer that a notebook keeps. `rows` are the first of `rowCount`. */
export interface ShownAnswer extends Omit<Answer, 'sent' | 'code' | 'timings' | 'chart'> {
  readonly steps?: readonly ShownStep[];
  /** Absent from outputs that were stored without a receipt. */
  readonly sent?: Answer['sent'];
  readonly rowCount: number;
  readonly totalMs: number;
}

/** What a notebook stores under `OUTPUT_MIME`: all that is needed to draw the output again. */
export type Output = { readonly version: typeof OUTPUT_VERSION } & (
  | { readonly kind: 'answer'; readonly answer: ShownAnswer; readonly chart?: Chart }
  | { readonly kind: 'plot'; readonly chart: Chart }
  | { readonly kind: 'progress'; readonly steps: readonly Step[] }
);

// A type, not an interface, so that it passes as a record of MIME types.
export type MimeBundle = {
  readonly [OUTPUT_MIME]: Output;
  readonly 'text/html': string;
  readonly 'text/plain': string;
};
