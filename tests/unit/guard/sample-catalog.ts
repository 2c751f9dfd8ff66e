import { afterAll } from 'vitest';
import { createGuard } from '../../../kernel-lib/src/guard/index.js';

export const DIALECTS = ['duckdb', 'postgres', 'trino'] as const;

/** Leaves out the cases that are written in syntax which the engine lacks. */
export const isSpokenBy = (dialect: string) => (sql: string) =>
  dialect !== 'trino' ||
  !/~|SIMILAR TO|LIMIT (NULL|my_|\d+ OFFSET)|RETURNING|FROM (read_csv|generate_series)/.test(sql);

export const VERSION_SCOPE = [{ column: 'app_version', values: ['1.13.5'] }];

function table(name: string, columns: string, more = {}) {
  return {
    schema: 'main',
    name,
    kind: 'table',
    columns: columns.split(' ').map((column) => {
      const [name, type = 'text'] = column.split(':');
      return { name, type, nativeType: type };
    }),
    primaryKey: [],
    foreignKeys: [],
    ...more,
  };
}

const overEvents = { kind: 'view', reads: [{ schema: 'main', name: 'events' }] };

export function sampleCatalog(dialect, more = {}) {
  return {
    dialect,
    database: 'shop',
    searchPath: ['main'],
    reservedWords: new Set(['order']),
    functions: [
      ...['pg_sleep', 'ts_stat', 'current_setting', 'read_csv', 'lower', 'name', 'system'].map(
        (name) => ({ name, builtIn: true }),
      ),
      ...['my_function', 'initcap', 'country'].map((name) => ({ name, builtIn: false })),
    ],
    tables: [
      table('events', 'id:number user_id:number app_version day:date amount:number', {
        primaryKey: ['id'],
      }),
      table('users', 'id:number name country deleted_at:timestamp system'),
      table('recent', 'id:number app_version', overEvents),
      table('totals', 'day:date total:number', overEvents),
      table('events', 'id:number app_version', { schema: 'archive' }),
      table('order', 'id:number app_version'),
      table('pg_class', 'id:number'),
    ],
    ...more,
  };
}

/** A guard for one test file, with a row cap of 100. */
export function useGuard() {
  const guard = createGuard();
  afterAll(() => guard.close());
  const admit = (dialect, sql, { scope = [], catalog = sampleCatalog(dialect), ...rest } = {}) =>
    guard.admit({ sql, catalog, policy: { rowCap: 100, timeoutMs: 5000, scope }, ...rest });
  return {
    admit,
    async admitted(dialect, sql, options?) {
      const admission = await admit(dialect, sql, options);
      if (!admission.admitted) throw new Error(admission.problem.cause);
      return admission.query;
    },
    async refused(dialect, sql, options?) {
      const admission = await admit(dialect, sql, options);
      if (admission.admitted) throw new Error(`Admitted as ${admission.query.text}`);
      return admission.problem;
    },
  };
}
