import type { PartKind } from './prompt.js';

/** The one table of which part of a prompt may go elsewhere. Any part may stay. */
export const MAY_LEAVE = {
  instruction: 'once-cleared',
  schema: 'once-cleared',
  definition: 'once-cleared',
  question: 'once-cleared',
  sql: 'once-cleared',
  'error-kind': 'once-cleared',
  'error-text': 'never',
  values: 'never',
  rows: 'never',
  web: 'never',
} as const satisfies Record<PartKind, 'once-cleared' | 'never'>;

export type LeavingKind = {
  [Kind in PartKind]: (typeof MAY_LEAVE)[Kind] extends 'never' ? never : Kind;
}[PartKind];
