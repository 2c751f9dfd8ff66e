import type { Chart } from './display/chart.js';
import type { TableReport } from './loaded-table.js';
import type { Origin } from './origin.js';
import type { ProblemCode } from './problem.js';
import type { Table } from './table.js';
import type { WebLink } from './web-link.js';

export const STATUSES = [
  'answered',
  'clarify',
  'unavailable',
  'refused',
  'failed',
  'cancelled',
] as const;
export type Status = (typeof STATUSES)[number];

export const TRUSTS = ['curated', 'compiled', 'generated'] as const;
export type Trust = (typeof TRUSTS)[number];

export const TRUST_LABELS: Readonly<Record<Trust, string>> = {
  curated: 'anchor number',
  compiled: 'from your definitions',
  generated: 'a lead to verify, not an anchor number',
};

export interface ModelIdentity {
  readonly where: 'local' | 'cloud';
  readonly name: string;
}

export interface SentPayload {
  readonly to: string;
  readonly text: string;
}

/** One of several queries behind an answer. `rows` are the first of `rowCount`. */
export interface AnswerStep extends Table {
  readonly label: string;
  readonly sql: string | null;
  readonly rowCount: number;
  readonly text?: string;
  readonly trust?: Trust | null;
  readonly specialist?: string;
  /** For a step that is an analysis: all its queries, of which `sql` is the main one. */
  readonly workings?: readonly string[];
  readonly chart?: Chart;
}

/** What every operation returns, and what `--json` prints. */
export interface Answer extends Table {
  readonly status: Status;
  /** Null for typed SQL and for operations that run none. */
  readonly trust: Trust | null;
  /** What ran, with its values written in. */
  readonly sql: string | null;
  /** The explanation, the question back, or the cause and remedy. */
  readonly text: string;
  readonly model: ModelIdentity | null;
  readonly notices: readonly string[];
  /** Those of the notices that only state a fact, such as the scope, and warn of nothing. */
  readonly routineNotices?: readonly string[];
  /** The members and joins behind a compiled answer that no person has confirmed, if any. */
  readonly inferred?: readonly string[];
  /** Every payload that left this machine. */
  readonly sent: readonly SentPayload[];
  readonly timings: { readonly totalMs: number; readonly [stepMs: string]: number };
  readonly question?: string;
  /** Finds its audit record, its lines in a server's log, and its spans. */
  readonly traceId?: string;
  /** The row cap in force, on every answer that ran a query. */
  readonly rowCap?: number;
  /** On every answer that ran a query: what a card needs to download it or drill into it. */
  readonly origin?: Origin;
  /** What `load` made. */
  readonly tables?: readonly TableReport[];
  /** The worst state of the checks that it ran. Red makes a command, or a notebook's run, exit with 4. */
  readonly verdict?: 'green' | 'amber' | 'red';
  /** Why it was not answered. */
  readonly code?: ProblemCode;
  /** SQL whose rows were withheld because it did not match the question. */
  readonly withheldSql?: string;
  /** How the question was read: its metric, groups, filters and exact dates. */
  readonly reading?: readonly { readonly label: string; readonly value: string }[];
  /** Questions to ask next: the choices of a clarification, or suggestions. */
  readonly choices?: readonly string[];
  /** The sources of an answer from the web. */
  readonly links?: readonly WebLink[];
  /** Each query behind an answer that took several. */
  readonly steps?: readonly AnswerStep[];
  /** The chart of an analysis, whose rows alone do not say how to draw them. */
  readonly chart?: Chart;
  /** What an analysis worked out beside its rows, such as a backtest's error. */
  readonly figures?: Readonly<Record<string, number | string | boolean | null>>;
  /** The Askbook server that answered. `sent` is then what left that machine. */
  readonly server?: string;
  /** The reports of an analysis on a server, which writes none on its own machine. */
  readonly pages?: readonly { readonly name: string; readonly text: string }[];
  /** The project's specialists that answered, in order. */
  readonly specialists?: readonly string[];
}

export function createAnswer(parts: Partial<Answer>): Answer {
  return {
    status: 'answered',
    trust: null,
    sql: null,
    columns: [],
    rows: [],
    truncated: false,
    text: '',
    model: null,
    notices: [],
    sent: [],
    timings: { totalMs: 0 },
    ...parts,
  };
}
