import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import * as data from '../../support/benchmark-data.js';
import { hasPostgres, startPostgres } from '../../support/postgres.js';
import { rowsOf, workspace } from './fixtures.js';

const space = workspace();

test.skipIf(!data.hasSharedData || !hasPostgres)(
  'both engines give the same cells for a public database',
  async () => {
    const folder = data.databaseFolder('defog', 'derm_treatment');
    const server = await startPostgres();
    onTestFinished(() => server.stop());
    const sources = [
      await data.loadIntoDuckDb(folder, join(space.root, 'clinic.duckdb')),
      await data.loadIntoPostgres(folder, await server.createDatabase('clinic')),
    ];
    const [duck, postgres] = await Promise.all(
      sources.map(async (source) => (await space.open([source])).warehouse),
    );
    for (const { name } of data.readTables(folder)) {
      const sql = `SELECT * FROM ${name} ORDER BY 1`;
      expect(await rowsOf(postgres, sql)).toEqual(await rowsOf(duck, sql));
    }
    const comments = async (warehouse) =>
      (await warehouse.catalog()).tables.map(({ columns }) =>
        columns.map(({ description }) => description),
      );
    expect(await comments(postgres)).toEqual(await comments(duck));
  },
);
