import type { ApprovalRequest } from '../protocol/index.js';
import type { Attempt, Candidate, Inquiry } from './inquiry.js';
import type { Mismatch } from './reconcile/facts.js';

export type StepName =
  | 'route'
  | 'search'
  | 'ground'
  | 'recall'
  | 'split'
  | 'brief'
  | 'analyse'
  | 'resolve'
  | 'plan'
  | 'generate'
  | 'validate'
  | 'reconcile'
  | 'approve'
  | 'execute'
  | 'verify'
  | 'mend'
  | 'repair'
  | 'explain';

export interface State {
  readonly next: StepName | 'end';
  readonly candidate: Candidate;
  /** The candidate's mismatches that are not firm. */
  readonly doubts: readonly Mismatch[];
  readonly attempts: readonly Attempt[];
  /** A person's edit of the candidate that could not run, and why. */
  readonly edit?: ApprovalRequest | null;
}

export type Transition = Pick<State, 'next'> & Partial<State>;
export type Step = (inquiry: Inquiry, state: State) => Transition | Promise<Transition>;

export function rejected({ candidate, attempts }: State, why: Partial<Attempt>): Transition {
  return { next: 'mend', attempts: [...attempts, { candidate, mismatches: [], ...why }] };
}
