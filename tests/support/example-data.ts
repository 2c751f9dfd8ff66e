import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { DuckDBInstance } from '@duckdb/node-api';
import { generateData } from '../../kernel-lib/src/ingest/generate-data.js';

/** The rows of a query on a .duckdb file, as JSON values. */
export async function readRows(file: string, sql: string) {
  const instance = await DuckDBInstance.create(file, { access_mode: 'READ_ONLY' });
  const connection = await instance.connect();
  try {
    return (await connection.runAndReadAll(sql)).getRowsJson();
  } finally {
    connection.closeSync();
    instance.closeSync();
  }
}

/** Makes an example's data for any day, in the cache that a run's tests share. */
export function useExample(name: 'retail' | 'vpn') {
  const script = fileURLToPath(new URL(`../../semantic/${name}/data.sql`, import.meta.url));
  const file = (today: string) => generateData({ script, today });
  return {
    file,
    rows: async (today: string, sql: string) => readRows(await file(today), sql),
    /** The same, made afresh in memory with another number of threads than the file was. */
    async rowsWithOtherThreads(today: string, sql: string) {
      const threads = availableParallelism() === 1 ? '5' : '1';
      const instance = await DuckDBInstance.create(':memory:', { threads });
      const connection = await instance.connect();
      await connection.run(`SET VARIABLE today = DATE '${today}';${readFileSync(script, 'utf8')}`);
      const rows = (await connection.runAndReadAll(sql)).getRowsJson();
      connection.closeSync();
      instance.closeSync();
      return rows;
    },
  };
}
