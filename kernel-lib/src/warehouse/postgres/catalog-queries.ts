export const USER_SCHEMAS = `n.nspname <> 'information_schema' AND n.nspname !~ '^pg_' AND n.nspname <> 'askbook_audit'`;

export const RELATIONS = `pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
  AND c.relkind IN ('r', 'p', 'v', 'm', 'f') AND ${USER_SCHEMAS}`;

interface RelationRow {
  readonly oid: number;
  readonly schema: string;
  readonly name: string;
  readonly isView: boolean;
  readonly description: string | null;
  readonly rows: number | null;
}

/** Only the columns that the user may select. */
export interface ColumnRow {
  readonly relation: number;
  readonly number: number;
  readonly name: string;
  readonly type: number;
  readonly modifier: number;
  readonly description: string | null;
}

export interface KeyRow {
  readonly relation: number;
  readonly columns: readonly number[];
  /** 0 for a primary key. */
  readonly target: number;
  readonly targetColumns: readonly number[] | null;
}

/** `source` is 0 where a view calls a function, which may read anything. */
interface SourceRow {
  readonly relation: number;
  readonly source: number;
  readonly inherits: boolean;
}

export interface CatalogRow {
  readonly database: string;
  readonly searchPath: string[];
  readonly reservedWords: string[];
  readonly functions: { name: string; builtIn: boolean }[];
  readonly relations: RelationRow[];
  readonly columns: ColumnRow[];
  readonly keys: KeyRow[];
  readonly sources: SourceRow[];
}

const list = (sql: string) =>
  `(SELECT coalesce(pg_catalog.json_agg(item), '[]') FROM (${sql}) AS item)`;

const described = (column: string) => `LEFT JOIN pg_catalog.pg_description d
  ON d.classoid = 'pg_catalog.pg_class'::regclass AND d.objoid = c.oid AND d.objsubid = ${column}`;

const relations = `
  SELECT c.oid::int8, n.nspname AS schema, c.relname AS name, c.relkind IN ('v', 'm') AS "isView",
    d.description, CASE WHEN c.reltuples > 0 THEN c.reltuples::int8 END AS rows
  FROM ${RELATIONS} ${described('0')} ORDER BY n.nspname, c.relname`;

const columns = `
  SELECT c.oid::int8 AS relation, a.attnum AS number, a.attname AS name, a.atttypid::int8 AS type,
    a.atttypmod AS modifier, d.description
  FROM ${RELATIONS}
  JOIN pg_catalog.pg_attribute a ON a.attrelid = c.oid AND a.attnum > 0 AND NOT a.attisdropped
  ${described('a.attnum')}
  WHERE pg_catalog.has_schema_privilege(n.oid, 'USAGE')
    AND pg_catalog.has_column_privilege(a.attrelid, a.attnum, 'SELECT')
  ORDER BY a.attnum`;

// A key to a partitioned table is repeated for each of its partitions. Those copies are left out.
const keys = `
  SELECT k.conrelid::int8 AS relation, k.conkey AS columns, k.confrelid::int8 AS target,
    k.confkey AS "targetColumns"
  FROM pg_catalog.pg_constraint k LEFT JOIN pg_catalog.pg_constraint parent ON parent.oid = k.conparentid
  WHERE k.contype IN ('p', 'f') AND k.confrelid = coalesce(parent.confrelid, k.confrelid)
  ORDER BY k.conname`;

const sources = `
  SELECT r.ev_class::int8 AS relation, CASE WHEN p.oid IS NULL THEN d.refobjid::int8 ELSE 0 END AS source,
    false AS inherits
  FROM pg_catalog.pg_rewrite r
  JOIN pg_catalog.pg_depend d ON d.classid = 'pg_catalog.pg_rewrite'::regclass AND d.objid = r.oid
  LEFT JOIN pg_catalog.pg_proc p ON d.refclassid = 'pg_catalog.pg_proc'::regclass AND p.oid = d.refobjid
  WHERE r.ev_type = '1' AND r.oid >= 16384
    AND (d.refclassid = 'pg_catalog.pg_class'::regclass OR p.provolatile <> 'i' AND p.oid >= 16384)
  UNION SELECT inhparent::int8, inhrelid::int8, true FROM pg_catalog.pg_inherits`;

// Objects that came with the server are numbered below 16384. An extension's count as built in
// too: citext overloads max() and replace(), which the guard would otherwise have to refuse.
const functions = `SELECT DISTINCT proname AS name, oid < 16384 AND pronamespace = 'pg_catalog'::regnamespace
    OR oid IN (SELECT objid FROM pg_catalog.pg_depend WHERE classid = 'pg_catalog.pg_proc'::regclass AND deptype = 'e') AS "builtIn"
  FROM pg_catalog.pg_proc`;

/** The whole catalog as one row, so that it takes one round trip and is of one moment. */
export const CATALOG = `
  SELECT pg_catalog.current_database() AS database, pg_catalog.current_schemas(false) AS "searchPath",
    ARRAY(SELECT word FROM pg_catalog.pg_get_keywords() WHERE catcode <> 'U') AS "reservedWords",
    ${list(functions)} AS functions, ${list(relations)} AS relations, ${list(columns)} AS columns,
    ${list(keys)} AS keys, ${list(sources)} AS sources`;
