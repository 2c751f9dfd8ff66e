import { listValue } from '@duckdb/node-api';
import type { DuckDBConnection } from '@duckdb/node-api';
import { groupBy, type Catalog, type TableName } from '../../protocol/index.js';
import { reachable, tableName } from '../lineage.js';
import type { Relation } from './catalog.js';

const VIEW_HEADING = /^CREATE VIEW (?:"[^"]*"|[^"])*? AS /;
const PARSE = 'SELECT json_serialize_sql(unnest($1), skip_null := true, skip_empty := true)';
const NAMES_TABLES_IN_TEXT = ['query', 'query_table', 'json_execute_serialized_sql'];

interface Node {
  readonly error?: boolean;
  readonly schema_name?: string;
  readonly table_name?: string;
  readonly function_name?: string;
}

/**
 * The relations that each view reads, at any depth. DuckDB keeps no record of them, so they come
 * from the view's parse tree. A view that hides them, as behind a macro, counts as reading all.
 */
export async function readViewSources(
  connection: DuckDBConnection,
  relations: readonly Relation[],
  functions: Catalog['functions'],
): Promise<Map<Relation, TableName[]>> {
  const views = relations.filter(({ definition }) => definition !== null);
  if (views.length === 0) return new Map();
  const bodies = views.map(({ definition }) => definition?.replace(VIEW_HEADING, '') ?? '');
  const [trees = []] = (await connection.runAndReadAll(PARSE, [listValue(bodies)])).getColumnsJS();
  const macros = functions.filter(({ builtIn }) => !builtIn).map(({ name }) => name.toLowerCase());
  const opaque = new Set([...NAMES_TABLES_IN_TEXT, ...macros]);
  const byName = groupBy(relations, ({ name }) => name.toLowerCase());

  const sourcesOf = (view: Relation, node: Node): readonly Relation[] => {
    if (node.error || opaque.has(node.function_name?.toLowerCase() ?? '')) return relations;
    const namesakes = byName.get(node.table_name?.toLowerCase() ?? '') ?? [];
    const schema = (node.schema_name ?? view.schema).toLowerCase();
    const exact = namesakes.filter(
      (other) => other !== view && other.schema.toLowerCase() === schema,
    );
    return exact.length > 0 ? exact : namesakes;
  };
  const direct = new Map(
    views.map((view, index) => {
      const found = new Set<Relation>();
      JSON.parse(trees[index] as string, (_, node: unknown) => {
        if (node && typeof node === 'object')
          sourcesOf(view, node).forEach((one) => found.add(one));
        return node;
      });
      return [view, found];
    }),
  );
  const all = (view: Relation) => reachable(view, (next) => direct.get(next) ?? []).map(tableName);
  return new Map(views.map((view) => [view, all(view)]));
}
