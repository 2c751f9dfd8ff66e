import { sqlName } from '../../protocol/index.js';
import type { Catalog, Finding } from '../../protocol/index.js';
import { listed } from '../../semantic/index.js';
import { RELATIONS, USER_SCHEMAS } from './catalog-queries.js';
import type { Server } from './server.js';

interface Powers {
  readonly user: string;
  readonly version: string;
  readonly superuser: boolean;
  readonly makesRoles: boolean;
  readonly serverAccess: boolean;
  readonly makesSchemas: boolean;
  readonly owned: readonly string[];
  readonly writable: readonly string[];
  readonly creatable: readonly string[];
}

// A role that the user can switch to counts, even where its rights are not inherited.
const anyRole = (test: string) => `EXISTS (SELECT FROM roles r WHERE ${test})`;

const POWERS = `
  WITH roles AS MATERIALIZED (SELECT * FROM pg_catalog.pg_roles WHERE pg_has_role(oid, 'MEMBER'))
  SELECT current_user AS "user", current_setting('server_version') AS version,
    ${anyRole('r.rolsuper')} AS superuser,
    ${anyRole('r.rolcreaterole OR r.rolcreatedb')} AS "makesRoles",
    ${anyRole(`r.rolname IN ('pg_write_server_files', 'pg_execute_server_program')`)} AS "serverAccess",
    ${anyRole(`has_database_privilege(r.oid, current_database(), 'CREATE')`)} AS "makesSchemas",
    ARRAY(SELECT c.oid::regclass::text FROM ${RELATIONS} WHERE ${anyRole('r.oid = c.relowner')} ORDER BY 1) AS owned,
    ARRAY(SELECT c.oid::regclass::text FROM ${RELATIONS} WHERE NOT ${anyRole('r.oid = c.relowner')} AND ${anyRole(
      `has_table_privilege(r.oid, c.oid, 'DELETE, TRUNCATE, TRIGGER') OR has_any_column_privilege(r.oid, c.oid, 'INSERT, UPDATE')`,
    )} ORDER BY 1) AS writable,
    ARRAY(SELECT n.nspname::text FROM pg_catalog.pg_namespace n WHERE ${USER_SCHEMAS}
      AND ${anyRole(`has_schema_privilege(r.oid, n.oid, 'CREATE')`)} ORDER BY 1) AS creatable`;

function some(verb: string, names: readonly string[]): string | false {
  return names.length > 0 && `${verb} ${listed(names, 3)}`;
}

function ways(powers: Powers): string[] {
  if (powers.superuser) return ['is a superuser'];
  return [
    some('owns', powers.owned),
    some('can change', powers.writable),
    some('can create tables in', powers.creatable),
    powers.makesSchemas && 'can create schemas',
    powers.makesRoles && 'can create roles or databases',
    powers.serverAccess && 'can write files or run programs on the server',
  ].filter((way) => way !== false);
}

function grant(catalog: Catalog, { creatable }: Powers): string {
  const used = new Set(catalog.tables.map(({ schema }) => sqlName(schema, catalog)));
  const schemas = [...used].join(', ') || 'public';
  return [
    'Connect as a user that can only read:',
    'CREATE ROLE askbook_reader LOGIN;',
    `GRANT CONNECT ON DATABASE ${sqlName(catalog.database, catalog)} TO askbook_reader;`,
    `GRANT USAGE ON SCHEMA ${schemas} TO askbook_reader;`,
    `GRANT SELECT ON ALL TABLES IN SCHEMA ${schemas} TO askbook_reader;`,
    // Before PostgreSQL 15, everybody may create tables there.
    ...(creatable.includes('public') ? ['REVOKE CREATE ON SCHEMA public FROM PUBLIC;'] : []),
  ].join('\n');
}

export async function diagnose(
  server: Server,
  catalog: Catalog,
  label: string,
): Promise<Finding[]> {
  const [powers] = (await server.select(POWERS)) as [Powers];
  const found = ways(powers);
  const subject = 'Database user';
  const detail = `${label}: version ${powers.version}, readable tables: ${catalog.tables.length}.`;
  return [
    { subject: 'Database', state: 'ok', detail },
    found.length === 0
      ? { subject, state: 'ok', detail: `${powers.user} can only read.` }
      : {
          subject,
          state: 'warning',
          detail: `${powers.user} can write: it ${found.join('; it ')}.`,
          remedy: grant(catalog, powers),
        },
  ];
}
