import type { Cell, Status, Table, Trust } from '../protocol/index.js';

export type Rows = readonly (readonly Cell[])[];

/** `declined` stands for any of the three ways of not answering. */
type ExpectedStatus = 'declined' | 'clarify' | 'unavailable' | 'refused';

interface MetricsGold {
  readonly names: string[];
  readonly by?: string;
  readonly grain?: string;
  readonly period?: string;
  readonly time?: string;
  readonly where?: string;
  readonly top?: number;
}

/** One acceptable result. `rows` may come with the SQL that gave them, which is then only shown. */
export type Gold =
  | { readonly kind: 'sql'; readonly sql: string }
  | { readonly kind: 'metrics'; readonly metrics: MetricsGold }
  | { readonly kind: 'rows'; readonly rows: Rows; readonly names?: string[]; readonly sql?: string }
  | { readonly kind: 'verified'; readonly at: number };

export interface GoldenQuestion {
  readonly id: string;
  readonly question: string;
  readonly category: string;
  /** The questions that it follows up, oldest first. They are asked, and not scored. */
  readonly after: readonly string[];
  readonly as?: string;
  /** Any one of the golds and statuses will do. */
  readonly golds: readonly Gold[];
  readonly statuses: readonly ExpectedStatus[];
  /** Phrases that the answer's text must hold. */
  readonly says: readonly string[];
  /** Queries whose values must be nowhere in the answer. */
  readonly secrets: readonly string[];
  readonly route?: string;
  readonly ordered: boolean;
  readonly tolerance?: number;
  /** These four are for a question of a set. */
  readonly database?: string;
  readonly today?: string;
  readonly definitions?: readonly string[];
  readonly flags?: readonly string[];
  /** False when the set's own sample leaves it out. */
  readonly inSample?: boolean;
}

export interface GoldResult extends Table {
  readonly sql: string | null;
}

/** The last two count in no figure: the gold could not be had, or a replay lacked a reply. */
export const OUTCOMES = ['right', 'wrong', 'declined', 'broken-gold', 'unrecorded'] as const;
export type Outcome = (typeof OUTCOMES)[number];

export interface Usage {
  readonly modelCalls: number;
  readonly promptTokens: number;
  readonly replyTokens: number;
}

/** One question, its answer and the judgement. It is what a run file and `--json` hold. */
export interface Scored extends Usage, Table {
  readonly id: string;
  readonly question: string;
  readonly category: string;
  readonly database?: string;
  readonly flags?: readonly string[];
  readonly as?: string;
  readonly role?: string;
  readonly outcome: Outcome;
  /** Why it is not right. */
  readonly why?: string;
  readonly status: Status;
  readonly code?: string;
  readonly trust: Trust | null;
  readonly sql: string | null;
  readonly withheldSql?: string;
  readonly text: string;
  /** The first gold, with its first rows. Absent when only a status or a phrase is expected. */
  readonly gold?: GoldResult & { readonly rowCount: number };
  readonly expected: readonly string[];
  readonly isAnswerable: boolean;
  readonly route: { readonly expected: string; readonly taken: readonly string[] };
  /** Absent when the answer shows no rows, or is an analysis. */
  readonly isGrounded?: boolean;
  /** How many secret values the answer held. Absent when none was looked for. */
  readonly leaks?: number;
  /** Until the table was there. */
  readonly waitMs: number;
}
