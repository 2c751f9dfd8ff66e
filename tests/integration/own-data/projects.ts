import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { onTestFinished } from 'vitest';
import { inferModel } from '../../../kernel-lib/src/grounding/index.js';
import { compile, loadModel } from '../../../kernel-lib/src/semantic/index.js';
import { openSession } from '../../../kernel-lib/src/session/index.js';
import { Workspace } from '../../../kernel-lib/src/session/workspace.js';
import { scratchFolder } from '../../support/scratch-folder.js';

export async function duckDbFile(sql, folder = scratchFolder()) {
  const file = join(folder, 'data.duckdb');
  const instance = await DuckDBInstance.create(file);
  const connection = await instance.connect();
  await connection.run(sql);
  connection.closeSync();
  instance.closeSync();
  return file;
}

export async function runOnce(options, name, input = {}) {
  const session = openSession({ env: {}, ...options });
  try {
    return await session.run(name, input);
  } finally {
    await session.close();
  }
}

export function connect(options) {
  const workspace = new Workspace({ cwd: scratchFolder(), env: {}, ...options });
  onTestFinished(() => workspace.close());
  return workspace.connection();
}

/** `intercept` may stand in for the database, to inject a fault. */
export async function infer(source, { intercept = (_sql, run) => run(), rowCap, ...rest } = {}) {
  const connection = await connect({ db: [source], rowCap });
  const catalog = await connection.catalog();
  const [queries, notices] = [[], []];
  const { cubes } = await inferModel({
    catalog,
    tables: catalog.tables,
    query(sql, signal) {
      queries.push(sql);
      return intercept(sql, () => connection.query(sql, { signal }));
    },
    notify: (notice) => notices.push(notice),
    ...rest,
  });
  const joins = cubes.flatMap(({ name, joins }) =>
    joins.map(({ sql }) => sql.replaceAll('{CUBE}', name).replace(/[{}]/g, '')),
  );
  const cube = Object.fromEntries(cubes.map((one) => [one.name, one]));
  return { cubes, cube, joins, queries, notices };
}

export const namesWith = (cube, flag) => cube.dimensions.filter((d) => d[flag]).map((d) => d.name);

/** Asks the project in `folder` for a measure, alone or by dimensions. */
export async function metrics(folder) {
  const connection = await connect({ project: folder });
  const [model, catalog] = [await loadModel(folder), await connection.catalog()];
  return async (member, ...by) => {
    const query = { measures: [{ member }], dimensions: by.map((one) => ({ member: one })) };
    const compiled = compile(query, { model, catalog, calendar: connection.project.calendar });
    if (!compiled.compiled) throw new Error(compiled.problem.cause);
    const { rows } = await connection.query(compiled.sql);
    return by.length > 0 ? Object.fromEntries(rows) : rows[0][0];
  };
}

export function filesOf(folder) {
  const names = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.yaml'));
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(folder, name), 'utf8')]));
}
