import type { Window } from '../../../grounding/index.js';
import { AskbookError, problemAnswer, quoteText } from '../../../protocol/index.js';
import {
  factRows,
  type CompileContext,
  type Dimension,
  type FactRows,
  type FactTerm,
} from '../../../semantic/index.js';
import type { Filter, MetricQuery } from '../../../semantic/index.js';
import type { Segment } from '../../../analysis/index.js';
import { Declined } from '../declined.js';

/** The rows that a question is about. */
export interface Subject {
  readonly context: CompileContext;
  /** One measure, and the filters that hold for both sides. */
  readonly plan: MetricQuery;
  readonly time?: Dimension;
  readonly dimensions: readonly Dimension[];
  /** For a percentile, which is searched as the share of rows above this. */
  readonly threshold?: number;
}

/** Which rows are read, and which of them are on the later side. */
export interface Frame {
  /** None means every date. */
  readonly windows: readonly Partial<Window>[];
  readonly after?: Window | Filter;
  /** Rows before this date are on neither side. */
  readonly contextBefore?: string;
}

export interface Facts extends FactRows {
  /** Defines `why_facts`, with `why_day`, `is_after`, `why_value` and `why_base`. */
  readonly with: string;
  column(dimension: number): string;
  test(segment: Segment): string;
}

export function rowsOf(query: MetricQuery, context: CompileContext): FactRows {
  try {
    return factRows(query, context);
  } catch (error) {
    throw error instanceof AskbookError ? new Declined(problemAnswer(error.problem)) : error;
  }
}

const asText = (column: string) => `CAST(${column} AS VARCHAR)`;
const asDouble = (sql: string) => `CAST(${sql} AS DOUBLE PRECISION)`;

export function factsOf(subject: Subject, frame: Frame, wanted: readonly number[]): Facts {
  const { plan, time, context } = subject;
  const { after, contextBefore } = frame;
  const chosen = [...new Set(wanted)];
  const dimensions = [
    ...chosen.map((at) => ({ member: subject.dimensions[at]?.path ?? '' })),
    ...(after && 'member' in after ? [{ member: after.member }] : []),
    ...(time ? [{ member: time.path, grain: 'day' as const }] : []),
  ];
  const periods = time ? frame.windows.map((window) => ({ member: time.path, ...window })) : [];
  const rows = rowsOf({ ...plan, dimensions, periods }, context);
  const date = time ? (rows.keys.at(-1) ?? '') : 'CAST(NULL AS DATE)';
  const isAfter = after ? sideTest(after, date, rows.keys[chosen.length] ?? '') : 'TRUE';
  // A distinct thing counts once on each side, shared evenly among its rows there.
  const side = after
    ? [isAfter, ...(contextBefore ? [`${date} < DATE '${contextBefore}'`] : [])]
    : [date];
  const [value, base] = valuesOf(rows, side.join(', '), subject.threshold);
  const column = (dimension: number) => rows.keys[chosen.indexOf(dimension)] ?? '';
  const items = [
    ...chosen.map((at) => `${asText(column(at))} AS ${column(at)}`),
    ...rows.columns.map(({ name }) => name),
    ...[
      `${date} AS why_day`,
      `${isAfter} AS is_after`,
      `${value} AS why_value`,
      `${base} AS why_base`,
    ],
  ];
  return {
    ...rows,
    with: `WITH why_rows AS (\n${rows.sql}\n),\nwhy_facts AS (\n  SELECT\n    ${items.join(',\n    ')}\n  FROM why_rows\n)`,
    column,
    test: (segment) =>
      segment
        .map(
          (trait) =>
            `${column(trait.dimension)} ${trait.value === null ? 'IS NULL' : `= ${quoteText(trait.value)}`}`,
        )
        .join(' AND '),
  };
}

function sideTest(after: Window | Filter, date: string, column: string): string {
  if ('from' in after)
    return `(${date} >= DATE '${after.from}' AND ${date} < DATE '${after.before}')`;
  if (after.operator === 'is_null') return `(${column} IS NULL)`;
  return `COALESCE(${asText(column)} IN (${after.values.map((value) => quoteText(String(value))).join(', ')}), FALSE)`;
}

function valuesOf({ above, below, columns: [first] }: FactRows, side: string, threshold?: number) {
  const termSql = ({ factor, takes, column: { name, type } }: FactTerm) => {
    const one =
      type === 'count_distinct'
        ? `${asDouble('1')} / count(*) OVER (PARTITION BY ${side}, ${name})`
        : '1';
    const sql =
      takes === 'value'
        ? `COALESCE(${asDouble(name)}, 0)`
        : `CASE WHEN ${name} IS NULL THEN 0 ELSE ${one} END`;
    return factor === 1 ? sql : `${asDouble(String(factor))} * ${sql}`;
  };
  const total = (terms?: readonly FactTerm[]) => terms?.map(termSql).join(' + ') ?? '0';
  if (above || !first) return [total(above), total(below)];
  const present = termSql({ factor: 1, takes: 'one', column: first });
  if (threshold === undefined)
    return [termSql({ factor: 1, takes: 'value', column: first }), present];
  return [`CASE WHEN ${first.name} > ${threshold} THEN 1 ELSE 0 END`, present];
}
