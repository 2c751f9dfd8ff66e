import type { IsPersonal } from '../egress/index.js';
import { hasPersonalName } from '../grounding/index.js';
import type { CatalogTable, TableName } from '../protocol/index.js';
import { cubeTable, definitionSql, isName, nameOf, tokenize } from '../semantic/index.js';
import type { Dimension, Schema } from '../semantic/index.js';

const keyOf = ({ schema, name }: CatalogTable, column: string) =>
  JSON.stringify([schema, name, column.toLowerCase()]);

/** By declaration, by what a declared dimension is made of, or else by name. */
export function personalColumns(schema: Schema): IsPersonal {
  const { model, catalog } = schema;
  const columnsOf = (dimension: Dimension) =>
    tokenize(definitionSql(dimension, schema)).filter(isName).map(nameOf);
  const declared = new Set<string>();
  const harmless = new Set<string>();
  /** Of cubes made of a SELECT, whose tables are not known. */
  const anywhere = new Set<string>();
  for (const cube of model.cubes) {
    const table = cubeTable(cube, catalog);
    for (const dimension of cube.dimensions) {
      if (table && dimension.harmless && dimension.column)
        harmless.add(keyOf(table, dimension.column));
      if (!dimension.personal) continue;
      for (const column of dimension.column ? [dimension.column] : columnsOf(dimension)) {
        if (table) declared.add(keyOf(table, column));
        else anywhere.add(column.toLowerCase());
      }
    }
  }
  return (column, table) => {
    const key = keyOf(table, column.name);
    if (declared.has(key)) return true;
    if (harmless.has(key)) return false;
    return anywhere.has(column.name.toLowerCase()) || hasPersonalName(column, table.name);
  };
}

/**
 * Also true where a view or a variable may have renamed a personal column: for a column that no
 * table behind it has, if those tables hold anything personal that it could be made of.
 */
export function personalOrRenamed(schema: Schema): IsPersonal {
  const isPersonal = personalColumns(schema);
  const { tables, unlisted = [] } = schema.catalog;
  const stored = [...tables, ...unlisted].filter(({ kind }) => kind === 'table');
  return (column, table) => {
    if (isPersonal(column, table)) return true;
    if (table.kind === 'table') return false;
    const behind = stored
      .filter((each) => table.reads?.some((read) => isSameTable(read, each)) ?? true)
      .flatMap((each) => each.columns.map((one) => ({ ...one, personal: isPersonal(one, each) })));
    const namesakes = behind.filter(({ name }) => name.toLowerCase() === column.name.toLowerCase());
    if (namesakes.length > 0) return namesakes.some(({ personal }) => personal);
    return behind.some(
      ({ personal, type }) => personal && (column.type !== 'number' || type !== 'text'),
    );
  };
}

const isSameTable = (a: TableName, b: TableName) => a.schema === b.schema && a.name === b.name;
