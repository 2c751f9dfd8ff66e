import type { Target } from '../../grounding/index.js';
import { estimateTokens } from '../../models/index.js';
import { sqlName, sqlTableName, type Catalog, type CatalogTable } from '../../protocol/index.js';
import { cubeTable, inTableTerms, joinPath, joinSql, type Schema } from '../../semantic/index.js';

const SHORT_TYPES = {
  number: 'NUMERIC',
  text: 'TEXT',
  date: 'DATE',
  timestamp: 'TIMESTAMP',
  boolean: 'BOOLEAN',
};

export function tableText(
  table: CatalogTable,
  catalog: Catalog,
  kept?: ReadonlySet<string>,
): string {
  const columns = table.columns
    .filter(({ name }) => kept?.has(name) ?? true)
    .map(({ name, type, nativeType }) => {
      const short =
        type === 'other'
          ? nativeType
          : type === 'number' && /int/i.test(nativeType)
            ? 'INT'
            : SHORT_TYPES[type];
      return `${sqlName(name, catalog)} ${short}`;
    });
  return `CREATE TABLE ${sqlTableName(table, catalog)} (${columns.join(', ')});`;
}

function joinConditions(tables: readonly CatalogTable[], schema: Schema): string[] {
  const wanted = new Set<CatalogTable | undefined>(tables);
  const shown = schema.model.cubes.filter((cube) => wanted.has(cubeTable(cube, schema.catalog)));
  const conditions = shown.flatMap((cube) =>
    cube.joins
      .filter(({ to }) => shown.some(({ name }) => name === to))
      .map((join) => inTableTerms(joinSql(cube, join, schema), schema)),
  );
  return [...new Set(conditions)];
}

function schemaOf(
  tables: readonly CatalogTable[],
  schema: Schema,
  kept?: ReadonlySet<string>,
): string {
  const joins = joinConditions(tables, schema).map((condition) => `-- Join: ${condition}`);
  return [...tables.map((table) => tableText(table, schema.catalog, kept)), ...joins].join('\n');
}

/** The same text for every question, so that a model reads it once; nothing if it is too long. */
export function wholeSchema(schema: Schema, budget: number): string | undefined {
  // Variables come and go, and would have the model read it all again.
  const tables = schema.catalog.tables.filter(({ kind }) => kind !== 'result');
  const text = schemaOf(tables, schema);
  return estimateTokens(text) <= budget ? text : undefined;
}

/** The tables that bear on a question, with those that join them, as far as they fit. */
export function prunedSchema(
  schema: Schema,
  relevant: ReadonlyMap<Target, number>,
  budget: number,
) {
  const { model, catalog } = schema;
  const scores = new Map<string, number>();
  for (const [target, score] of relevant) {
    const [cube, weight] = target.kind === 'cube' ? [target.name, 3] : [target.cube, 1];
    scores.set(cube, (scores.get(cube) ?? 0) + score * weight);
  }
  const ranked = [...scores].sort(([, a], [, b]) => b - a).map(([name]) => name);
  const tablesOf = (names: Iterable<string>) =>
    [...names].flatMap((name) =>
      model.cubes
        .filter((cube) => cube.name === name)
        .flatMap((cube) => cubeTable(cube, catalog) ?? []),
    );
  const [first] = ranked;
  if (first === undefined) return undefined;

  let chosen = new Set([first]);
  for (const name of ranked.slice(1, 20)) {
    const bridges = joinPath(model, first, name)?.steps.map(({ to }) => to) ?? [];
    const wider = new Set([...chosen, ...(bridges.length <= 3 ? bridges : []), name]);
    if (estimateTokens(schemaOf(tablesOf(wider), schema)) <= budget) chosen = wider;
  }
  const tables = tablesOf(chosen);
  const shown = `the ${tables.length} of ${catalog.tables.length} tables that bear most on the question`;
  const text = schemaOf(tables, schema);
  if (estimateTokens(text) <= budget) return { text, shown };

  const columns = [...relevant.keys()].flatMap((target) =>
    target.kind === 'dimension' ? (target.column ?? []) : [],
  );
  const kept = new Set([
    ...columns.slice(0, 60),
    ...tables.flatMap((table) => [
      ...table.primaryKey,
      ...table.columns.slice(0, 10).map(({ name }) => name),
    ]),
  ]);
  const narrow = schemaOf(tables, schema, kept);
  return estimateTokens(narrow) <= budget
    ? { text: narrow, shown: `${shown}, with the columns that do` }
    : undefined;
}
