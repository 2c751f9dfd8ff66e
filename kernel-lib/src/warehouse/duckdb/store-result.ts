import { isDeepStrictEqual } from 'node:util';
import { DuckDBTypeId as Id } from '@duckdb/node-api';
import type { DuckDBConnection, DuckDBType } from '@duckdb/node-api';
import { AskbookError, quoteName } from '../../protocol/index.js';
import type { Cell, Table } from '../../protocol/index.js';
import { withDistinctNames } from '../result-tables.js';
import { engineMessage, readTable } from './query.js';

// from_json cannot read these types, so they arrive as another and are cast.
const CARRIERS = new Map([
  ['BLOB', { type: 'VARCHAR', cast: (sql: string) => `unhex(${sql}[3:])` }],
  ['BIT', { type: 'VARCHAR', cast: (sql: string) => `${sql}::BIT` }],
  ['BIGNUM', { type: 'VARCHAR', cast: (sql: string) => `${sql}::BIGNUM` }],
  ['VARIANT', { type: 'JSON', cast: (sql: string) => `${sql}::VARIANT` }],
]);

const DURATION = /^P(?:(.+)Y)?(?:([^T]+)M)?(?:(.+)D)?(?:T(?:(.+)H)?(?:(.+)M)?(?:(.+)S)?)?$/;
const UNITS = ['years', 'months', 'days', 'hours', 'minutes', 'seconds'];

/** Rewrites a cell as the JSON that DuckDB reads back as the same value. */
function encode(cell: Cell, type: DuckDBType | undefined): Cell {
  if (cell === null || !type || type.alias === 'JSON') return cell;
  if (typeof cell === 'object') {
    const entries = Object.entries(cell).map(
      ([key, value], index) => [key, encode(value, memberType(type, key, index))] as const,
    );
    return Array.isArray(cell) ? entries.map(([, value]) => value) : Object.fromEntries(entries);
  }
  // As text, a number reaches a decimal column without passing through a double.
  const text = String(cell);
  if (type.typeId === Id.INTERVAL) {
    const counts = DURATION.exec(text);
    return counts
      ? UNITS.map((unit, index) => `${counts[index + 1] ?? 0} ${unit}`).join(' ')
      : text;
  }
  return /^(DATE|TIMESTAMP)/.test(Id[type.typeId]) ? text.replace(/^\+/, '') : text;
}

function memberType(type: DuckDBType, key: string, index: number): DuckDBType | undefined {
  if ('valueType' in type) return type.valueType;
  if (type.typeId === Id.UNION) return type.memberTypeForTag(key);
  if (type.typeId !== Id.STRUCT) return undefined;
  return type.entryTypes[type.entryNames.includes(key) ? type.entryNames.indexOf(key) : index];
}

async function create(connection: DuckDBConnection, name: string, table: Table): Promise<void> {
  const { columns, rows } = table;
  const record = (values: readonly Cell[]) =>
    Object.fromEntries(values.map((value, index) => [`c${index}`, value]));
  // Types travel as data, not as SQL: a caller can make up a table, and this connection writes.
  const shape = JSON.stringify([
    record(columns.map(({ nativeType }) => CARRIERS.get(nativeType)?.type ?? nativeType)),
  ]);
  const records = '(SELECT unnest(from_json_strict($1, $2)) AS record)';
  const fields = withDistinctNames(columns).map(({ name, nativeType }, index) => {
    const field = `record.c${index}`;
    return `${CARRIERS.get(nativeType)?.cast(field) ?? field} AS ${quoteName(name)}`;
  });
  const types = (
    await connection.run(`SELECT record.* FROM ${records}`, ['[]', shape])
  ).columnTypes();
  const json = JSON.stringify(
    rows.map((row) => record(row.map((cell, index) => encode(cell, types[index])))),
  );
  await connection.run(
    `CREATE OR REPLACE TABLE ${quoteName(name)} AS
     SELECT ${fields.join()} FROM ${records}`,
    [json, shape],
  );
}

/** Writes a result to the scratch database, and keeps it only if it reads back unchanged. */
export async function storeResult(
  connection: DuckDBConnection,
  name: string,
  table: Table,
  timeZone: string,
): Promise<void> {
  await connection.run('BEGIN');
  try {
    await create(connection, name, table);
    const stored = await connection.run(`FROM ${quoteName(name)}`);
    const { rows } = await readTable(stored, Infinity, timeZone);
    const changed = table.columns.find((_, index) =>
      table.rows.some((row, at) => !isDeepStrictEqual(rows[at]?.[index], row[index])),
    );
    if (changed) throw new Error(`The values of ${changed.name} would change.`);
    await connection.run('COMMIT');
  } catch (error) {
    await connection.run('ROLLBACK');
    throw new AskbookError(
      'usage',
      `The result cannot be kept as the table ${name}. ${engineMessage(error)}`,
      'Run its query on this connection, and cast unusual columns to text.',
      { cause: error },
    );
  }
}
