import { isDeepStrictEqual } from 'node:util';
import type { DuckDBConnection } from '@duckdb/node-api';
import { AskbookError, quoteName } from '../../protocol/index.js';
import type { Column, Table } from '../../protocol/index.js';
import { withDistinctNames } from '../result-tables.js';
import { encode, isPlain } from './encode-cell.js';
import { engineMessage, readTable } from './query.js';

// from_json cannot read these types, so they arrive as another and are cast.
const CARRIERS = new Map([
  ['BLOB', { type: 'VARCHAR', cast: (sql: string) => `unhex(${sql}[3:])` }],
  ['BIT', { type: 'VARCHAR', cast: (sql: string) => `${sql}::BIT` }],
  ['BIGNUM', { type: 'VARCHAR', cast: (sql: string) => `${sql}::BIGNUM` }],
  ['VARIANT', { type: 'JSON', cast: (sql: string) => `${sql}::VARIANT` }],
]);

/** JSON is parsed whole, so a large result goes in parts of about this many cells. */
const CELLS_AT_ONCE = 250_000;

/** SQL that makes rows of a JSON list for each column. The lists are its first parameters. */
function fromLists(columns: readonly Column[]) {
  const fields = columns.map(({ name, nativeType }, at) => {
    const field = `unnest(from_json_strict($${at + 1}, $${columns.length + at + 1}))`;
    return {
      field,
      named: `${CARRIERS.get(nativeType)?.cast(`c${at}`) ?? `c${at}`} AS ${quoteName(name)}`,
    };
  });
  const carried = `SELECT ${fields.map(({ field }, at) => `${field} AS c${at}`).join()}`;
  return {
    carried,
    select: `SELECT ${fields.map(({ named }) => named).join()} FROM (${carried})`,
    // Types travel as data, not as SQL: a caller can make up a table, and this connection writes.
    shapes: columns.map(({ nativeType }) =>
      JSON.stringify([CARRIERS.get(nativeType)?.type ?? nativeType]),
    ),
  };
}

async function write(connection: DuckDBConnection, name: string, table: Table, timeZone: string) {
  const columns = withDistinctNames(table.columns);
  const { carried, select, shapes } = fromLists(columns);
  const empty = [...columns.map(() => '[]'), ...shapes];
  const types = (await connection.run(carried, empty)).columnTypes();
  await connection.run(`CREATE OR REPLACE TABLE ${quoteName(name)} AS ${select}`, empty);
  const step = Math.ceil(CELLS_AT_ONCE / columns.length);
  for (let start = 0; start < table.rows.length; start += step) {
    const rows = table.rows.slice(start, start + step);
    const parts = types.map((type, at) => {
      const cells = rows.map((row) => row[at] ?? null);
      const isSure = cells.every((cell) => isPlain(cell, type));
      const json = JSON.stringify(isSure ? cells : cells.map((cell) => encode(cell, type)));
      return { column: columns[at]?.name ?? '', cells, isSure, json };
    });
    const unsure = parts.filter(({ isSure }) => !isSure);
    const returning = unsure.map(({ column }) => quoteName(column)).join();
    const stored = await connection.run(
      `INSERT INTO ${quoteName(name)} ${select} ${returning && `RETURNING ${returning}`}`,
      [...parts.map(({ json }) => json), ...shapes],
    );
    const { rows: read } = await readTable(stored, Infinity, timeZone);
    const changed = unsure.find(({ cells }, index) =>
      cells.some(
        (cell, at) => cell !== read[at]?.[index] && !isDeepStrictEqual(read[at]?.[index], cell),
      ),
    );
    if (changed) throw new Error(`The values of ${changed.column} would change.`);
  }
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
    await write(connection, name, table, timeZone);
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
