import { randomUUID } from 'node:crypto';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { DuckDBConnection } from '@duckdb/node-api';
import { LEFT_OUT_SCHEMA, quoteName, quoteText } from '../../protocol/index.js';
import type { LoadedTable } from '../../protocol/index.js';
import { SCRATCH } from './attach.js';
import { readRelations } from './catalog.js';

/**
 * Copies loaded tables from one scratch database to another. A locked database can reach no new
 * file, so loading one takes a new database. They meet in a file in the old one's spill `folder`.
 */
export async function carryOver(
  from: DuckDBConnection,
  to: DuckDBConnection,
  tables: readonly LoadedTable[],
  folder: string,
): Promise<void> {
  const relations = (await readRelations(from)).filter(
    ({ database, name }) => database === SCRATCH && tables.some((table) => table.name === name),
  );
  for (const { definition } of relations) if (definition !== null) await to.run(definition);
  const stored = relations.filter(({ definition }) => definition === null);
  if (stored.length === 0) return;
  const file = join(folder, `${randomUUID()}.duckdb`);
  const parcel = quoteName(randomUUID());
  const copy = async (connection: DuckDBConnection, source: string, target: string) => {
    await connection.run(`ATTACH ${quoteText(file)} AS ${parcel}`);
    try {
      await connection.run(`CREATE SCHEMA IF NOT EXISTS ${target}.${LEFT_OUT_SCHEMA}`);
      for (const { schema, name } of stored) {
        const path = `${quoteName(schema)}.${quoteName(name)}`;
        await connection.run(`CREATE TABLE ${target}.${path} AS FROM ${source}.${path}`);
      }
    } finally {
      await connection.run(`DETACH ${parcel}`);
    }
  };
  try {
    await copy(from, SCRATCH, parcel);
    await copy(to, parcel, SCRATCH);
  } finally {
    await rm(file, { force: true });
  }
}
