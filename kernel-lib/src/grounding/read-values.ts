import { sqlName, sqlTableName, type Catalog, type Table } from '../protocol/index.js';
import { compile, cubeTable } from '../semantic/index.js';
import type { Calendar, Cube, Dimension, SemanticModel } from '../semantic/index.js';
import { throwIfDisconnected } from './patience.js';

export interface ValueSource {
  readonly model: SemanticModel;
  readonly catalog: Catalog;
  readonly calendar: Calendar;
  /** Runs SQL through the guard. */
  query(
    sql: string,
    options: { rowCap: number; timeoutMs: number; signal?: AbortSignal },
  ): Promise<Table>;
}

export interface StoredValues {
  readonly values: readonly string[];
  /** False when the dimension may hold others. */
  readonly complete: boolean;
}

const MOST_VALUES = 10_000;
const LONGEST_VALUE = 120;
const SAMPLE_ROWS = 200_000;
const SCANNABLE_ROWS = { duckdb: 20_000_000, postgres: 500_000, trino: 20_000_000 };

/** A dimension's distinct values, from a sample where a full scan would take too long. */
export async function readValues(
  dimension: Dimension,
  cube: Cube,
  source: ValueSource,
  limits: { readonly timeoutMs: number; readonly signal?: AbortSignal },
): Promise<StoredValues> {
  const { catalog } = source;
  const table = cubeTable(cube, catalog);
  const column = table?.columns.find(({ name }) => name === dimension.column);
  if (column?.enumValues) return { values: column.enumValues, complete: true };

  const attempts: { sql: string; whole: boolean }[] = [];
  if (table && column) {
    const [name, from] = [sqlName(column.name, catalog), sqlTableName(table, catalog)];
    if ((table.estimatedRows ?? 0) <= SCANNABLE_ROWS[catalog.dialect]) {
      attempts.push({ sql: `SELECT DISTINCT ${name} FROM ${from}`, whole: true });
    }
    const sample = `(SELECT ${name} FROM ${from} LIMIT ${SAMPLE_ROWS}) AS sampled`;
    attempts.push({ sql: `SELECT DISTINCT ${name} FROM ${sample}`, whole: false });
  } else {
    const plan = compile({ measures: [], dimensions: [{ member: dimension.path }] }, source);
    if (plan.compiled) attempts.push({ sql: plan.sql, whole: true });
  }

  for (const { sql, whole } of attempts) {
    try {
      const { rows, truncated } = await source.query(sql, { ...limits, rowCap: MOST_VALUES });
      const texts = rows.flatMap(([value]) => (typeof value === 'string' ? [value] : []));
      const values = texts.filter(({ length }) => length <= LONGEST_VALUE);
      return { values, complete: whole && !truncated && values.length === texts.length };
    } catch (error) {
      throwIfDisconnected(error);
      // A slow or unreadable column costs only its links: a word left unlinked is never dropped.
      limits.signal?.throwIfAborted();
    }
  }
  return { values: [], complete: false };
}
