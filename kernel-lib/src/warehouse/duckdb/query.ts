import { tmpdir } from 'node:os';
import type { DuckDBConnection, DuckDBResult } from '@duckdb/node-api';
import { throwIfDiskFull } from '../../disk/index.js';
import { AskbookError } from '../../protocol/index.js';
import type { Cell, Table } from '../../protocol/index.js';
import { cappedTable } from '../result-tables.js';
import { ResultSize } from '../result-size.js';
import type { Statement } from '../statement.js';
import { stoppable } from '../stoppable.js';
import { zoneOffsets } from '../time-cells.js';
import { decoderFor } from './cells.js';
import { withPrepared } from './parameters.js';
import { refuseWrites } from './refuse-writes.js';
import { columnType, nativeTypeOf } from './types.js';

export function interruptible<Result>(
  connection: DuckDBConnection,
  work: () => Promise<Result>,
  limits: { readonly signal: AbortSignal; readonly timeoutMs?: number },
): Promise<Result> {
  return stoppable(work, { ...limits, repeatMs: 10, stop: () => connection.interrupt() });
}

/** Runs one reading statement in a read-only transaction, and rolls it back. */
export async function runReadOnly(
  connection: DuckDBConnection,
  statement: Statement,
  { signal, timeZone }: { readonly signal: AbortSignal; readonly timeZone: string },
): Promise<Table> {
  const { text, parameters, rowCap, timeoutMs } = statement;
  const read = () =>
    withPrepared(connection, text, parameters, async (prepared) => {
      await refuseWrites(connection, prepared, statement);
      return readTable(await prepared.stream(), rowCap, timeZone);
    }).catch(asSqlError);
  await connection.run('BEGIN TRANSACTION READ ONLY');
  try {
    return await interruptible(connection, read, { signal, timeoutMs });
  } finally {
    await connection.run('ROLLBACK');
  }
}

export async function readTable(
  result: DuckDBResult,
  rowCap: number,
  timeZone: string,
): Promise<Table> {
  try {
    const offsets = zoneOffsets(timeZone);
    const types = result.columnTypes();
    const decoders = types.map((type) => decoderFor(type, offsets));
    const columns = types.map((type, index) => {
      const nativeType = nativeTypeOf(type);
      return { name: result.columnName(index), type: columnType(nativeType), nativeType };
    });
    const rows: Cell[][] = [];
    const size = new ResultSize(rowCap);
    while (rows.length <= rowCap) {
      const chunk = await result.fetchChunk();
      if (!chunk?.rowCount) break;
      const readers = decoders.map((decode, index) => {
        const vector = chunk.getColumnVector(index);
        return (row: number) => decode(vector.getItem(row));
      });
      const count = Math.min(chunk.rowCount, rowCap + 1 - rows.length);
      for (let at = 0; at < count; at += 1) {
        const row = readers.map((read) => read(at));
        size.add(row);
        rows.push(row);
      }
    }
    return cappedTable(columns, rows, rowCap);
  } finally {
    result.closeSync();
  }
}

/** The engine's message with its candidates, less the excerpt of SQL that the user did not write. */
export function engineMessage(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return message
    .replace(/\n+LINE \d+:[\s\S]*$/, '')
    .replace(/^Failed to \w+ statements?: /, '')
    .trim();
}

function asSqlError(error: unknown): never {
  if (error instanceof AskbookError && error.problem.code === 'too-large') throw error;
  throwIfDiskFull(error, `the query's working files in ${tmpdir()}`, 'TMPDIR');
  const remedy = 'Correct the query and run it again.';
  throw new AskbookError('sql-error', engineMessage(error), remedy, { cause: error });
}
