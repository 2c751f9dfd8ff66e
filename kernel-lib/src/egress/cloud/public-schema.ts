import type { Catalog, CatalogColumn, CatalogTable } from '../../protocol/index.js';
import {
  cubeTable,
  definitionSql,
  isName,
  joinSql,
  membersOf,
  nameOf,
  tokenize,
} from '../../semantic/index.js';
import type { AnyMember, Cube, Schema, SemanticModel } from '../../semantic/index.js';
import type { Placeholders } from './placeholders.js';
import { TYPE_WORDS } from './sql-words.js';

export type IsPersonal = (column: CatalogColumn, table: CatalogTable) => boolean;

const lower = (name: string) => name.toLowerCase();

/** The catalog and the model as a cloud model may know them. */
export class PublicSchema implements Schema {
  readonly catalog: Catalog;
  readonly model: SemanticModel;
  /** Every name that may be said, in lower case. */
  readonly names = new Set<string>();
  /** A variable's columns can be named by data, as after a PIVOT. By name in lower case. */
  readonly standIns = new Map<string, string>();
  /** Personal columns in lower case, alone and as `table.column` and `cube.column`. */
  readonly #personal = new Set<string>();
  readonly #owners = new Set<string>();

  constructor(
    readonly whole: Schema,
    isPersonal: IsPersonal,
    placeholders: Placeholders,
  ) {
    const { catalog, model } = whole;
    const stored = catalog.tables.filter(({ kind }) => kind !== 'result');
    const personalIn = (table?: CatalogTable) =>
      table?.columns.filter((column) => isPersonal(column, table)).map(({ name }) => name) ?? [];
    for (const table of stored) this.#hide(table.name, personalIn(table));
    for (const cube of model.cubes) {
      const declared = cube.dimensions.filter(({ personal }) => personal);
      const names = declared.flatMap(({ name, column = name }) => [name, column]);
      this.#hide(cube.name, [...names, ...personalIn(cubeTable(cube, catalog))]);
    }

    const tables = stored.map((table) => ({
      ...table,
      columns: table.columns.filter((column) => !isPersonal(column, table)).map(withBareType),
    }));
    for (const { schema, name, columns } of tables)
      this.#allow(schema, name, ...columns.map((column) => column.name));
    for (const cube of model.cubes) {
      const members = membersOf(cube).map(({ name }) => name);
      this.#allow(cube.name, ...members.filter((name) => !this.#personal.has(lower(name))));
    }

    const named = (column: CatalogColumn): CatalogColumn => {
      if (this.names.has(lower(column.name))) return withBareType(column);
      const name = placeholders.nameFor('column', [column.name]);
      this.standIns.set(lower(column.name), name);
      return { ...withBareType(column), name };
    };
    const results = catalog.tables
      .filter(({ kind }) => kind === 'result')
      .map((table) => ({ ...table, inline: undefined, columns: table.columns.map(named) }));
    this.#allow(...results.map(({ name }) => name), ...this.standIns.values());

    this.catalog = { ...catalog, tables: [...tables, ...results] };
    this.model = {
      cubes: model.cubes.map((cube) => ({
        ...cube,
        joins: cube.joins.filter((join) => !this.readsPersonal(joinSql(cube, join, whole))),
      })),
    };
  }

  get hidesAny(): boolean {
    return this.#personal.size > 0;
  }

  /** True for a name that only personal columns have. */
  isPersonalName(name: string): boolean {
    return this.#personal.has(lower(name)) && !this.names.has(lower(name));
  }

  readsPersonal(sql: string): boolean {
    return tokenize(sql).some((token, at, tokens) => {
      if (!isName(token)) return false;
      const before = tokens[at - 1]?.text === '.' ? tokens[at - 2] : undefined;
      const owner = isName(before) ? lower(nameOf(before)) : '';
      return this.#owners.has(owner)
        ? this.#personal.has(`${owner}.${lower(nameOf(token))}`)
        : this.isPersonalName(nameOf(token));
    });
  }

  /** True for a personal dimension, and for whatever is defined by way of one. */
  hides(target: Cube | AnyMember): boolean {
    if (target.kind === 'cube' || !this.hidesAny) return false;
    if (target.kind === 'dimension' && target.personal) return true;
    return this.readsPersonal(definitionSql(target, this.whole));
  }

  #hide(owner: string, columns: readonly string[]): void {
    this.#owners.add(lower(owner));
    for (const name of columns) this.#personal.add(lower(name)).add(lower(`${owner}.${name}`));
  }

  #allow(...names: string[]): void {
    for (const name of names) this.names.add(lower(name));
  }
}

/** A native type can spell out an enum's labels or a document's keys, and a comment can quote rows. */
function withBareType({ name, type, nativeType }: CatalogColumn): CatalogColumn {
  const head = nativeType.endsWith(']') ? 'list' : lower(/^\w*/.exec(nativeType)?.[0] ?? '');
  const isWhole = type === 'number' && head.includes('int');
  return {
    name,
    type,
    nativeType: isWhole ? 'INT' : TYPE_WORDS.has(head) ? head.toUpperCase() : 'OTHER',
  };
}
