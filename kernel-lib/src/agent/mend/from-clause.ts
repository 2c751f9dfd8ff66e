import { literalPattern, sqlName, sqlTableName, type CatalogTable } from '../../protocol/index.js';
import {
  cubeTable,
  findCube,
  inTableTerms,
  joinPath,
  joinSql,
  type JoinStep,
  type Schema,
} from '../../semantic/index.js';
import { plain, type Entry } from './scopes.js';

type Placed = Pick<Entry, 'alias' | 'table'>;

/** A FROM clause under construction. Tables are added along the keys that the data has. */
export class FromClause {
  readonly #placed: Placed[] = [];
  readonly #parts: string[] = [];

  constructor(private readonly schema: Schema) {}

  get text(): string {
    return `FROM ${this.#parts.join(' ')}`;
  }

  has(alias: string): boolean {
    return this.#placed.some((it) => plain(it.alias) === plain(alias));
  }

  /** Adds an entry as it was written. */
  keep(entry: Entry, written: string): void {
    this.#parts.push(this.#placed.length === 0 ? entry.text : `${entry.joiner} ${written}`);
    this.#placed.push(entry);
  }

  /** How many joins away a table is. Infinite if there is no route, or more than one. */
  distanceTo(table: CatalogTable): number {
    return this.#routeTo(table)?.length ?? Infinity;
  }

  /** Joins a table, and any on the way to it. Gives what qualifies its columns, if it could. */
  reach(table: CatalogTable, wanted: readonly Entry[]): string | undefined {
    const { model, catalog } = this.schema;
    for (const step of this.#routeTo(table) ?? []) {
      const [cube, declarer] = [step.to, step.declaredBy].map((name) => findCube(model, name));
      const next = cube && cubeTable(cube, catalog);
      if (!next || !declarer) return undefined;
      const own = wanted.find((entry) => entry.table === next);
      const alias = own?.alias ?? sqlName(next.name, catalog);
      this.#placed.push({ alias, table: next });
      const condition = inTableTerms(joinSql(declarer, step.join, this.schema), this.schema);
      const joiner = own && /^left/i.test(own.joiner) ? own.joiner : 'JOIN';
      const text = own?.text ?? sqlTableName(next, catalog);
      this.#parts.push(`${joiner} ${text} ON ${this.#withAliases(condition)}`);
    }
    return this.#placed.find((it) => it.table === table)?.alias;
  }

  #withAliases(condition: string): string {
    return this.#placed.reduce((text, { alias, table }) => {
      if (!table) return text;
      const name = literalPattern(`${sqlTableName(table, this.schema.catalog)}.`);
      return text.replace(new RegExp(`(?<![\\w.])${name}`, 'g'), () => `${alias}.`);
    }, condition);
  }

  #routeTo(table: CatalogTable): readonly JoinStep[] | undefined {
    const { model, catalog } = this.schema;
    const cubeOf = (it?: CatalogTable) =>
      it && model.cubes.find((cube) => cubeTable(cube, catalog) === it)?.name;
    const to = cubeOf(table);
    const routes = this.#placed
      .flatMap((placed) => {
        const from = cubeOf(placed.table);
        return (from && to && joinPath(model, from, to)) || [];
      })
      .sort((a, b) => a.steps.length - b.steps.length);
    const [nearest, second] = routes;
    const isRivalled = nearest?.ambiguous || nearest?.steps.length === second?.steps.length;
    return isRivalled ? undefined : nearest?.steps;
  }
}
