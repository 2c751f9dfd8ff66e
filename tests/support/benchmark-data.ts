import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { DuckDBInstance } from '@duckdb/node-api';
import pg from 'pg';
import { quoteName, quoteText } from '../../kernel-lib/src/protocol/index.js';

export const sharedData = fileURLToPath(new URL('../../../shared/data', import.meta.url));
const evals = join(sharedData, 'evals');

/** The public question sets are not part of the repository: suites skip without them. */
export const hasSharedData = existsSync(evals);

type QuestionSet = 'spider' | 'defog' | 'acme';

interface Question {
  id: string;
  db: string;
  question: string;
  instructions?: string;
  category: string;
  gold: string[];
  goldDuckdb?: string[];
  goldAsOf?: string[];
  dialect: string;
  ordered: boolean;
  dependsOnToday: boolean;
  today?: string;
  sample?: boolean;
  flags: string[];
  /** One result for each gold alternative. */
  expected: { columns: string[]; rows: unknown[][] }[];
}

interface TableSpec {
  name: string;
  schema?: string;
  description?: string;
  columns: { name: string; type: string; description?: string }[];
  primaryKey?: string[];
  foreignKeys?: { columns: string[]; references: { table: string; columns: string[] } }[];
}

function readLines(path: string) {
  const lines = readFileSync(path, 'utf8').split('\n');
  return lines.filter((line) => line.trim()).map((line) => JSON.parse(line));
}

export function readQuestions(set: QuestionSet): Question[] {
  const results = readLines(join(evals, set, 'expected.jsonl'));
  const expected = new Map(results.map(({ id, results }) => [id, results]));
  return readLines(join(evals, set, 'questions.jsonl')).map((question) => ({
    ...question,
    expected: expected.get(question.id) ?? [],
  }));
}

/** The folder of a database's Parquet files. `datasets` has chinook and nycflights13. */
export function databaseFolder(set: QuestionSet | 'datasets', db: string) {
  return set === 'datasets' ? join(evals, set, db) : join(evals, set, 'databases', db);
}

/** A database's tables as declared, keys included. The data may break the keys. */
export function readTables(folder: string): TableSpec[] {
  return JSON.parse(readFileSync(join(folder, 'schema.json'), 'utf8')).tables;
}

const nameOf = ({ schema, name }: TableSpec) =>
  (schema ? `${quoteName(schema)}.` : '') + quoteName(name);

const rowsOf = (folder: string, table: TableSpec) =>
  `read_parquet(${quoteText(join(folder, `${table.name}.parquet`))})`;

function definition(table: TableSpec, typeName = (type: string) => type) {
  const columns = table.columns.map(({ name, type }) => `${quoteName(name)} ${typeName(type)}`);
  const comment = (on: string, text?: string) => text && `COMMENT ON ${on} IS ${quoteText(text)}`;
  return [
    table.schema && `CREATE SCHEMA IF NOT EXISTS ${quoteName(table.schema)}`,
    `CREATE TABLE ${nameOf(table)} (${columns.join(', ')})`,
    comment(`TABLE ${nameOf(table)}`, table.description),
    ...table.columns.map(({ name, description }) =>
      comment(`COLUMN ${nameOf(table)}.${quoteName(name)}`, description),
    ),
  ]
    .filter(Boolean)
    .join(';\n');
}

async function withDuckDb(path: string, work: (connection) => Promise<void>) {
  const instance = await DuckDBInstance.create(path);
  const connection = await instance.connect();
  try {
    await work(connection);
  } finally {
    connection.closeSync();
    instance.closeSync();
  }
}

/** Writes the database in `folder` to a new DuckDB file, and returns that file's path. */
export async function loadIntoDuckDb(folder: string, file: string) {
  await withDuckDb(file, async (connection) => {
    for (const table of readTables(folder)) {
      await connection.run(definition(table));
      await connection.run(`INSERT INTO ${nameOf(table)} BY NAME FROM ${rowsOf(folder, table)}`);
    }
  });
  return file;
}

const POSTGRES_TYPES = { DOUBLE: 'double precision', FLOAT: 'real', VARCHAR: 'text' };
const BATCH = 20_000;

/** Fills the empty PostgreSQL database at `url` from `folder`, and returns the URL. */
export async function loadIntoPostgres(folder: string, url: string) {
  const client = new pg.Client({ connectionString: url, ssl: false });
  await client.connect();
  try {
    await withDuckDb(':memory:', async (connection) => {
      for (const table of readTables(folder)) {
        await client.query(definition(table, (type) => POSTGRES_TYPES[type] ?? type));
        const texts = `SELECT COLUMNS(*)::VARCHAR FROM ${rowsOf(folder, table)}`;
        const rows = (await connection.runAndReadAll(texts)).getRowObjects();
        for (let start = 0; start < rows.length; start += BATCH) {
          await client.query(
            `INSERT INTO ${nameOf(table)} SELECT * FROM json_populate_recordset(NULL::${nameOf(table)}, $1)`,
            [JSON.stringify(rows.slice(start, start + BATCH))],
          );
        }
      }
    });
    await client.query('ANALYZE');
  } finally {
    await client.end();
  }
  return url;
}
