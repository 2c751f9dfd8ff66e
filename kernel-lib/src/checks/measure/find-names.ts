import {
  needsSchema,
  tableNamed,
  type CatalogColumn,
  type CatalogTable,
} from '../../protocol/index.js';
import { cubeTable, findMember, nearest } from '../../semantic/index.js';
import type { CompileContext } from '../../semantic/index.js';
import { cannotRun } from './context.js';

/** The exact name, or else the only one that differs in case. */
export function named<T>(all: readonly T[], typed: string, names: (each: T) => string[]) {
  const exact = all.find((each) => names(each).includes(typed));
  const alike = all.filter((each) =>
    names(each).some((name) => name.toLowerCase() === typed.toLowerCase()),
  );
  return exact ?? (alike.length === 1 ? alike[0] : undefined);
}

export function notFound(cause: string, typed: string, known: string[], remedy: string): never {
  const meant = nearest(typed, known);
  return cannotRun(cause, meant ? `Did you mean ${meant}?` : remedy);
}

export function requireTable(typed: string, { catalog }: CompileContext): CatalogTable {
  const stored = catalog.tables.filter(({ kind }) => kind !== 'result');
  return (
    tableNamed(typed, { ...catalog, tables: stored }) ??
    notFound(
      `There is no table ${typed}.`,
      typed,
      stored.map((table) => tableLabel(table, { catalog })),
      '%tables lists them.',
    )
  );
}

/** How checks and their results name a table: without quotes, and with a schema only if needed. */
export function tableLabel(table: CatalogTable, { catalog }: Pick<CompileContext, 'catalog'>) {
  return needsSchema(table, catalog) ? `${table.schema}.${table.name}` : table.name;
}

export function findColumn(typed: string, table: CatalogTable): CatalogColumn {
  return (
    named(table.columns, typed, ({ name }) => [name]) ??
    notFound(
      `${table.name} has no column ${typed}.`,
      typed,
      table.columns.map(({ name }) => name),
      `%describe ${table.name} lists them.`,
    )
  );
}

export const isTime = ({ type }: CatalogColumn) => type === 'date' || type === 'timestamp';

/** The time dimension of the table's cube, if it is one of the table's own columns. */
export function modelledTime(table: CatalogTable, { model, catalog }: CompileContext) {
  const cube = model.cubes.find((each) => cubeTable(each, catalog) === table);
  const time = cube?.timeDimension ? findMember(model, cube.timeDimension) : undefined;
  const own = time?.kind === 'dimension' && time.cube === cube?.name ? time.column : undefined;
  const column = own === undefined ? own : named(table.columns, own, ({ name }) => [name]);
  return column && isTime(column) ? column : undefined;
}

export function timeColumn(
  typed: string | undefined,
  table: CatalogTable,
  context: CompileContext,
  key: string,
): CatalogColumn {
  const times = table.columns.filter(isTime);
  const column =
    typed === undefined
      ? (modelledTime(table, context) ?? (times.length === 1 ? times[0] : undefined))
      : findColumn(typed, table);
  if (column && isTime(column)) return column;
  return cannotRun(
    column
      ? `${column.name} is ${column.nativeType}, not a date or time.`
      : `It is not clear which column of ${table.name} tells the time.`,
    `Name a date or timestamp column in "${key}".`,
  );
}
