import type { Link } from './relation.js';

/** Why a link was proposed, strongest first, and the share of its values that must then match. */
export const GROUNDS = {
  /** The column is named after the table. Real data has orphans, so half will do. */
  table: 0.5,
  /** The column has the name of the table's key. */
  key: 0.5,
  /** The name only hints at the table. */
  hint: 0.9,
  values: 0.9,
} as const;

export interface Proposal extends Link {
  readonly ground: keyof typeof GROUNDS;
}
