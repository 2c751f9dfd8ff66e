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
  /** Where it can, this keeps what `isKept` accepts on disk, for as long as the data is unchanged. */
  readonly cache?: {
    once<Value>(
      key: unknown,
      read: () => Promise<Value>,
      isKept: (value: Value) => boolean,
    ): Promise<Value>;
  };
}

export interface StoredValues {
  readonly values: readonly string[];
  /** False when the dimension may hold others. */
  readonly complete: boolean;
}

interface Limits {
  readonly timeoutMs: number;
  readonly signal?: AbortSignal;
}

const UNKNOWN: StoredValues = { values: [], complete: false };
const MOST_VALUES = 10_000;
/** So few, in a large table, name kinds of rows, and tell nothing of any one. */
const MOST_KEPT_VALUES = 100;
const LONGEST_VALUE = 120;
const SAMPLE_ROWS = 200_000;
const LARGE_TABLE = 5 * SAMPLE_ROWS;
const SCANNABLE_ROWS = { duckdb: 20_000_000, postgres: 500_000, trino: 20_000_000 };

/** A dimension's distinct values, from a sample where a full scan would take too long. */
export async function readValues(
  dimension: Dimension,
  cube: Cube,
  source: ValueSource,
  limits: Limits,
): Promise<StoredValues> {
  const { catalog } = source;
  const table = cubeTable(cube, catalog);
  const column = table?.columns.find(({ name }) => name === dimension.column);
  if (column?.enumValues) return { values: column.enumValues, complete: true };

  const read = (sql: string, isWhole: boolean) => distinctValues(sql, isWhole, source, limits);
  if (!table || !column) {
    const plan = compile({ measures: [], dimensions: [{ member: dimension.path }] }, source);
    return (plan.compiled ? await read(plan.sql, true) : undefined) ?? UNKNOWN;
  }
  const [name, from] = [sqlName(column.name, catalog), sqlTableName(table, catalog)];
  const first = `(SELECT ${name} FROM ${from} LIMIT ${SAMPLE_ROWS}) AS sampled`;
  const sample = () => read(`SELECT DISTINCT ${name} FROM ${first}`, false);
  const scan = () => read(`SELECT DISTINCT ${name} FROM ${from}`, true);
  const rows = table.estimatedRows ?? 0;
  if (rows > SCANNABLE_ROWS[catalog.dialect]) return (await sample()) ?? UNKNOWN;
  if (rows <= LARGE_TABLE) return (await scan()) ?? (await sample()) ?? UNKNOWN;
  const readLarge = async (): Promise<StoredValues> => {
    // If the first rows already hold too many values, the rest need not be read.
    const sampled = await sample();
    return sampled?.isFull ? sampled : ((await scan()) ?? sampled ?? UNKNOWN);
  };
  if (!source.cache || dimension.personal || table.kind !== 'table') return readLarge();
  const isKept = ({ complete, values }: StoredValues) =>
    complete && values.length <= MOST_KEPT_VALUES;
  return source.cache.once([from, name], readLarge, isKept);
}

async function distinctValues(sql: string, isWhole: boolean, source: ValueSource, limits: Limits) {
  try {
    const { rows, truncated } = await source.query(sql, { ...limits, rowCap: MOST_VALUES });
    const texts = rows.flatMap(([value]) => (typeof value === 'string' ? [value] : []));
    const values = texts.filter(({ length }) => length <= LONGEST_VALUE);
    const complete = isWhole && !truncated && values.length === texts.length;
    return { values, complete, isFull: truncated };
  } catch (error) {
    throwIfDisconnected(error);
    // A slow or unreadable column costs only its links: a word left unlinked is never dropped.
    limits.signal?.throwIfAborted();
    return undefined;
  }
}
