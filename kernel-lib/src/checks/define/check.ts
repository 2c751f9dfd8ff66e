import { ABOUT_WHOLE_TABLES, type CheckKind } from '../run.js';
import type { WrittenCheck, WrittenStatement } from './check-schema.js';
import { readLimit, usesHistory, type Limits } from './limits.js';

const DEFAULT_DAYS = 7;
const DEFAULT_HISTORY = 8;
/** Fewer rows than this make a group's change from its usual value mostly noise. */
const DEFAULT_GROUP_ROWS = 30;

/** A check with its defaults filled in. `written` has what is particular to its kind. */
export interface Check {
  readonly id: string;
  readonly line: number;
  readonly written: WrittenCheck;
  readonly table?: string;
  readonly columns: readonly string[];
  readonly limits: Limits;
  readonly where?: string;
  readonly days?: number;
  readonly time?: string;
  /** How many earlier windows make the usual value. 0 for a check with fixed limits only. */
  readonly history: number;
  readonly by: readonly string[];
  readonly minRows: number;
}

export type CheckOf<Kind extends CheckKind> = Check & { readonly written: { readonly kind: Kind } };

export interface CuratedStatement extends WrittenStatement {
  readonly line: number;
}

export interface CheckSet {
  readonly file: string;
  readonly text: string;
  readonly checks: readonly Check[];
  readonly statements: readonly CuratedStatement[];
}

type AnyKeys = Partial<Omit<Extract<WrittenCheck, { kind: 'sql' }>, 'kind'> & { metric: string }>;

export function isKind<Kind extends CheckKind>(check: Check, kind: Kind): check is CheckOf<Kind> {
  return check.written.kind === kind;
}

/** True for the kinds whose rows pass or fail one by one. */
export function countsFailures(kind: CheckKind): boolean {
  return kind !== 'metric' && !ABOUT_WHOLE_TABLES.includes(kind);
}

export function defineCheck(written: WrittenCheck, line = 1): Check {
  const { kind } = written;
  const keys: AnyKeys = kind === 'schema' ? { name: written.name, table: written.table } : written;
  const { table, where, time } = keys;
  const columns = [keys.column ?? keys.columns ?? []].flat();
  const by = [keys.by ?? []].flat();
  const unlimited = keys.amber === undefined && keys.red === undefined;
  const usualRed = kind === 'volume' ? { below: '1' } : countsFailures(kind) ? '0' : undefined;
  const red = unlimited ? usualRed : keys.red;
  const limits = {
    ...(keys.amber !== undefined && { amber: readLimit(keys.amber) }),
    ...(red !== undefined && { red: readLimit(red) }),
  };
  const history = usesHistory(limits) ? (keys.history ?? DEFAULT_HISTORY) : 0;
  const parts = [table ?? keys.metric ?? [], columns, kind, by.length > 0 ? ['by', ...by] : []];
  return {
    id:
      written.name ??
      parts
        .flat()
        .join('_')
        .replace(/[^\p{L}\p{N}_]+/gu, '_'),
    ...{ line, written, table, columns, limits, where, time, history, by },
    days: keys.days ?? (history > 0 ? DEFAULT_DAYS : undefined),
    minRows: keys.min_rows ?? (history > 0 && by.length > 0 ? DEFAULT_GROUP_ROWS : 1),
  };
}
