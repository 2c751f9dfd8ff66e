import type { Attempt } from './inquiry.js';

export type PromptKind = 'first' | 'repair' | 'afresh';

/** What a model wrote. With an `error`, it is not worth showing to the guard. */
export interface Written {
  readonly prompt: PromptKind;
  readonly sql: string;
  readonly error?: string;
}

export const LABELS: Readonly<Record<PromptKind, string>> = {
  first: 'Writing SQL',
  repair: 'Correcting the SQL',
  afresh: 'Writing it a second way',
};

const isFirm = ({ error, mismatches }: Attempt): boolean =>
  error !== undefined || mismatches.some(({ firm }) => firm);

/** An error or a firm mismatch is put to the model. A doubt calls for a second opinion, not a nudge. */
export function nextPrompt(attempts: readonly Attempt[]): PromptKind {
  const last = attempts.at(-1);
  if (!last) return 'first';
  if (last.candidate.sql === '' || last.candidate.prompt === 'repair') return 'afresh';
  const hadSecondOpinion = attempts.some(({ candidate }) => candidate.prompt === 'afresh');
  return hadSecondOpinion || isFirm(last) ? 'repair' : 'afresh';
}
