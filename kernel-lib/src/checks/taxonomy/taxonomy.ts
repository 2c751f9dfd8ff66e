import type { Window } from '../../grounding/index.js';
import type { SemanticModel } from '../../semantic/index.js';
import type { Shift, Tally } from './shift.js';

/** Rows that moved unlike the rest, such as one protocol in one country. */
interface ChangedSegment {
  /** As a check names its groups, such as `country PK`. */
  readonly traits: readonly string[];
  readonly before: number | null;
  readonly after: number | null;
  readonly rows: number;
  /** True when it is its share of the rows that moved, and not its rate. */
  readonly isMix: boolean;
}

export interface Explanation {
  readonly segments: readonly ChangedSegment[];
  readonly queries: readonly { readonly label: string; readonly sql: string }[];
  /** Why the segments could not be looked for. */
  readonly error?: string;
}

/** Finds the segments behind a measure's change. Members are given by their paths. */
export type Explain = (change: {
  readonly model: SemanticModel;
  readonly measure: string;
  readonly time: string;
  readonly before: Window;
  readonly after: Window;
  readonly by: readonly string[] | undefined;
}) => Promise<Explanation>;

interface Change {
  readonly direction: Shift['direction'];
  /** The first day at the new level. */
  readonly since: string;
  /** The recent days from that day on. */
  readonly window: Window;
  readonly tally: Tally;
}

export interface Trend {
  readonly recent: Tally;
  /** The days before the recent ones, or before the change. Null with too little history. */
  readonly usual: number | null;
  readonly change?: Change;
  /** The rate on each day, oldest first. */
  readonly days: readonly { readonly day: string; readonly value: number | null }[];
}

export interface Category extends Trend {
  readonly name: string;
  /** Of the recent failures. */
  readonly share: number;
  readonly cause?: string;
  readonly fix?: string;
  readonly search?: string;
  readonly explanation?: Explanation;
}

/** The project's rules, applied to the recent days and those before them. */
export interface Taxonomy {
  /** What the rows are called, in lower case. */
  readonly subject: string;
  readonly recent: Window;
  readonly earlier: Window;
  /** The recent failures, before any is reclassified. */
  readonly logged: Tally;
  readonly reclassified: readonly {
    readonly name: string;
    readonly as: 'ignored' | 'success';
    readonly reason?: string;
    readonly rows: number;
  }[];
  readonly overall: Trend;
  /** The most frequent first. */
  readonly categories: readonly Category[];
  /** The columns that say which rows are failures. */
  readonly columns: readonly string[];
  readonly sql: string;
}
