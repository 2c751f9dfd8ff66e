import type { Table } from '../protocol/index.js';

export const CHECK_KINDS = [
  'volume',
  'freshness',
  'nulls',
  'duplicates',
  'accepted_values',
  'range',
  'references',
  'schema',
  'metric',
  'sql',
] as const;
export type CheckKind = (typeof CHECK_KINDS)[number];

/** The kinds that tell whether all of a table is there. */
export const ABOUT_WHOLE_TABLES: readonly CheckKind[] = ['volume', 'freshness', 'schema'];

/** From best to worst. A check that could not run is red, and one that met no rows is not green. */
export const CHECK_STATES = ['green', 'amber', 'red'] as const;
export type CheckState = (typeof CHECK_STATES)[number];

/** A `share` is a fraction: 0.25 shows as 25%. A metric's own unit, such as `ms`, is any other word. */
export type CheckUnit = 'rows' | 'share' | 'hours' | 'columns' | (string & {});

/** One group of a check with `by`, such as one country's failure rate. */
export interface SegmentResult {
  /** Such as `country PK, protocol WireGuard`. */
  readonly label: string;
  readonly state: CheckState;
  readonly observed: number | null;
  /** What the segment's own history led one to expect. */
  readonly usual?: number;
  readonly rows: number;
}

export interface CheckResult {
  /** The same in every run, while the check keeps its name. */
  readonly id: string;
  readonly title: string;
  readonly kind: CheckKind;
  /** For a metric check: the metric's title. */
  readonly subject?: string;
  /** Null when it could not run and names no table. */
  readonly table: string | null;
  /** The columns that it vouches for. Empty when it is about the whole table. */
  readonly columns: readonly string[];
  readonly state: CheckState;
  /** Null when it could not run or met no rows. With `by`, the worst segment's. */
  readonly observed: number | null;
  readonly unit: CheckUnit;
  /** For a check against its own history: the usual value. */
  readonly usual?: number;
  /** Such as `at most 1% missing`. */
  readonly expectation: string;
  /** What was found, as one whole sentence with its figures. */
  readonly finding: string;
  readonly rowsExamined: number | null;
  /** Null where rows do not fail one by one, as with freshness or a metric. */
  readonly rowsFailing: number | null;
  /** The first and last day that it looked at, if it has a window. */
  readonly window?: { readonly from: string; readonly to: string };
  /** The segments that are not green, the worst first. */
  readonly segments?: readonly SegmentResult[];
  /** For a check against its own history: each period's value, by its last day, oldest first. */
  readonly history?: readonly { readonly day: string; readonly value: number | null }[];
  /** This check alone, ready to paste. Null for a schema check, which reads the catalog. */
  readonly sql: string | null;
  /** True when it is not green only because it had too little to go on. */
  readonly undecided?: boolean;
  /** True when a rise or fall has lasted so long that only its oldest windows show it. */
  readonly settled?: boolean;
  /** Why it could not run. */
  readonly error?: string;
  /** True when its figures or its error could show a personal value. A kept run has neither. */
  readonly sensitive?: boolean;
  /** The author's own words. */
  readonly cause?: string;
  readonly fix?: string;
}

/** A curated statement and its result. It has no state: it is there to be read. */
export interface StatementResult extends Table {
  readonly id: string;
  readonly title: string;
  readonly description?: string;
  readonly trust: 'curated';
  readonly sql: string;
  /** Why it could not run. It then has no columns, and the run is red. */
  readonly error?: string;
  /** True when its rows or its error could show a personal value. */
  readonly sensitive?: boolean;
  /** True in a kept run whose rows were left out, because they could be personal. */
  readonly withheld?: boolean;
}

export interface CheckRun {
  readonly version: 1;
  /** Sorts by day and then by time, and is safe as a file's name. */
  readonly id: string;
  /** "Today" for this run, as YYYY-MM-DD. Windows end the day before. */
  readonly day: string;
  /** The clock's time, in ISO 8601 and UTC. */
  readonly startedAt: string;
  readonly durationMs: number;
  /** Which data it ran on. It holds no path and no password. */
  readonly data: { readonly id: string; readonly label: string };
  /** The project's scope, as sentences. Empty without one. */
  readonly scope: readonly string[];
  /** The worst state of its checks; red if a statement could not run. */
  readonly state: CheckState;
  readonly checks: readonly CheckResult[];
  readonly statements: readonly StatementResult[];
}

export function worstState(states: readonly CheckState[]): CheckState {
  return CHECK_STATES.findLast((state) => states.includes(state)) ?? 'green';
}
