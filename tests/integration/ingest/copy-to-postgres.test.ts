import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { copyToPostgres } from '../../../kernel-lib/src/ingest/copy-to-postgres.js';
import { hasPostgres, runSql, startPostgres, type PostgresServer } from '../../support/postgres.js';
import { scratchFolder } from '../../support/scratch-folder.js';

async function duckdbFile(sql: string) {
  const file = join(scratchFolder(), 'source.duckdb');
  const instance = await DuckDBInstance.create(file);
  const connection = await instance.connect();
  await connection.run(sql);
  connection.closeSync();
  instance.closeSync();
  return file;
}
const values = async (url, sql) => (await runSql(url, sql)).map((row) => Object.values(row));
const TABLES = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'";

describe.skipIf(!hasPostgres)('copying to PostgreSQL', () => {
  let server: PostgresServer;
  beforeAll(async () => void (server = await startPostgres()));
  afterAll(() => server?.stop());

  test('odd names, exact values, keys and comments all arrive', async () => {
    const file = await duckdbFile(`
      CREATE TABLE "Z ""Parent""" (id HUGEINT PRIMARY KEY, "Note" VARCHAR, moment TIMESTAMPTZ);
      CREATE TABLE child (parent HUGEINT NOT NULL REFERENCES "Z ""Parent""" (id), n DECIMAL(30, 10));
      INSERT INTO "Z ""Parent""" VALUES
        (9007199254740993, 'a\\b,"{é}"''', '2026-03-29 02:30:00.000001+05'), (2, 'NULL', NULL), (3, '', NULL);
      INSERT INTO child VALUES (2, 12345678901234567890.0000000001);
      COMMENT ON COLUMN child.n IS 'It''s exact \\';`);
    const url = await server.createDatabase('odd');
    expect(await copyToPostgres({ file, url })).toEqual([
      { name: 'Z "Parent"', rowCount: 3 },
      { name: 'child', rowCount: 1 },
    ]);
    const parents = `SELECT id, "Note", (moment AT TIME ZONE 'UTC')::text FROM "Z ""Parent""" ORDER BY id`;
    expect(await values(url, parents)).toEqual([
      ['2', 'NULL', null],
      ['3', '', null],
      ['9007199254740993', 'a\\b,"{é}"\'', '2026-03-28 21:30:00.000001'],
    ]);
    expect(await values(url, "SELECT n, col_description('child'::regclass, 2) FROM child")).toEqual(
      [['12345678901234567890.0000000001', "It's exact \\"]],
    );
    await expect(runSql(url, 'INSERT INTO child VALUES (7, 0)')).rejects.toThrow(/foreign key/);
  });

  test('a schema that holds anything is left alone, and the remedy works', async () => {
    const file = await duckdbFile('CREATE TABLE t AS SELECT 1 AS n');
    const url = await server.createDatabase('taken');
    await runSql(url, 'CREATE TABLE mine AS SELECT 2 AS n; CREATE SCHEMA spare');
    await expect(copyToPostgres({ file, url })).rejects.toThrow(/public already holds mine/);
    await copyToPostgres({ file, url: `${url}?options=-csearch_path%3Dspare` });
    expect(await values(url, TABLES)).toEqual([['mine']]);
    expect(await values(url, 'SELECT n FROM spare.t')).toEqual([[1]]);
  });

  test.each([
    ['nested', 'SELECT {x: 1} AS s', /b\.s has the type STRUCT/],
    ['halfway', 'SELECT chr(0) AS s', /Nothing was copied: invalid byte/],
  ])('a copy that fails (%s) leaves nothing', async (name, select, message) => {
    const file = await duckdbFile(`CREATE TABLE a AS SELECT 1 AS n; CREATE TABLE b AS ${select}`);
    const url = await server.createDatabase(name);
    await expect(copyToPostgres({ file, url })).rejects.toThrow(message);
    expect(await values(url, TABLES)).toEqual([]);
  });

  test('a wrong password is reported, and not repeated', async () => {
    const file = await duckdbFile('CREATE TABLE t AS SELECT 1 AS n');
    const url = server.url.replace(server.password, 'not-this-one');
    const error = await copyToPostgres({ file, url }).catch((error) => error);
    expect(error.problem.code).toBe('connection-failed');
    expect(error.message).not.toContain('not-this-one');
  });
});
