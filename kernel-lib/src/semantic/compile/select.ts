import { sqlName, type Catalog } from '../../protocol/index.js';
import { tablesByName } from '../lookup.js';
import type { Calendar, MetricQuery } from '../metric-query.js';
import type { SemanticModel } from '../model.js';
import type { Schema } from '../sql/expression.js';
import { Names } from './names.js';
import type { PlanLimits } from './small-groups.js';

export interface CompileContext extends Schema {
  readonly calendar: Calendar;
  readonly limits?: PlanLimits | undefined;
  /** Writes the query inside a filter. */
  readonly inner?: ((query: MetricQuery) => InnerQuery) | undefined;
}

export interface InnerQuery {
  readonly lines: Lines;
  /** The SQL names of its one column, and for its rows. */
  readonly column: string;
  readonly alias: string;
}

/** SQL is kept as lines until the end, so that indenting never touches a value's own line breaks. */
export type Lines = readonly string[];

export interface Select {
  /** The SQL of each column, by its name. */
  readonly items: ReadonlyMap<string, string>;
  readonly from: Lines;
  readonly where: readonly Lines[];
  /** Names of items. Present, even if empty, when the rows are aggregated. */
  readonly groupBy?: readonly string[] | undefined;
  readonly having?: readonly Lines[];
}

export function indented(lines: Lines): string[] {
  return lines.map((line) => `  ${line}`);
}

export function clause(keyword: string, tests: readonly Lines[]): string[] {
  return tests.flatMap(([first, ...rest], index) =>
    index === 0
      ? [`${keyword} ${first ?? ''}`, ...rest]
      : indented([`AND ${first ?? ''}`, ...rest]),
  );
}

/** One statement in the making: its context, its CTEs, and the cubes that it has read. */
export class Statement implements CompileContext {
  readonly model: SemanticModel;
  readonly catalog: Catalog;
  readonly calendar: Calendar;
  readonly limits: PlanLimits | undefined;
  readonly inner: CompileContext['inner'];
  readonly cubes = new Set<string>();
  readonly #ctes = new Map<string, { name: string; lines: Lines }>();
  readonly #names: Names;

  constructor({ model, catalog, calendar, limits, inner }: CompileContext) {
    this.inner = inner;
    [this.model, this.catalog, this.calendar, this.limits] = [model, catalog, calendar, limits];
    const isCube = (name: string) => model.cubes.some((cube) => cube.name.toLowerCase() === name);
    this.#names = new Names((name) => tablesByName(catalog).has(name) || isCube(name));
  }

  name(name: string): string {
    return sqlName(name, this.catalog);
  }

  /** Makes it a CTE, unless it is one already, and returns the SQL name of that. */
  define(name: string, select: Select, columns = [...select.items.keys()]): string {
    const lines = this.lines(select, columns);
    const key = lines.join('\n');
    const cte = this.#ctes.get(key) ?? { name: this.alias(name), lines };
    this.#ctes.set(key, cte);
    return cte.name;
  }

  alias(name: string): string {
    return this.name(this.#names.claim(name));
  }

  /** The same rows, read from a CTE, so that more can be computed on them. */
  wrap(name: string, select: Select, qualify = false): Select {
    const cte = this.define(name, select);
    const prefix = qualify ? `${cte}.` : '';
    const items = [...select.items.keys()].map((item) => [item, prefix + this.name(item)] as const);
    return { items: new Map(items), from: [`FROM ${cte}`], where: [] };
  }

  lines(select: Select, columns: readonly string[]): string[] {
    const { items, groupBy, having = [] } = select;
    const list = columns.map((column) => {
      const [sql = '', name] = [items.get(column), this.name(column)];
      return sql === name || (isColumn(sql) && sql.endsWith(`.${name}`))
        ? sql
        : `${sql} AS ${name}`;
    });
    const distinct =
      having.length === 0 && groupBy?.length === items.size && columns.length === items.size;
    const groups = (distinct ? [] : (groupBy ?? [])).map((key) => {
      const sql = items.get(key) ?? '';
      return isColumn(sql) || !columns.includes(key) ? sql : columns.indexOf(key) + 1;
    });
    const head = distinct ? 'SELECT DISTINCT' : 'SELECT';
    const line = `${head} ${list.join(', ')}`;
    const stacked = list.map((item, index) => (index < list.length - 1 ? `${item},` : item));
    return [
      ...(line.length <= 72 || list.length === 1 ? [line] : [head, ...indented(stacked)]),
      ...select.from,
      ...clause('WHERE', select.where),
      ...(groups.length > 0 ? [`GROUP BY ${groups.join(', ')}`] : []),
      ...clause('HAVING', having),
    ];
  }

  finish(body: Lines): string {
    return this.withCtes(body).join('\n');
  }

  withCtes(body: Lines): Lines {
    const ctes = [...this.#ctes.values()].flatMap(({ name, lines }, index) => [
      `${index === 0 ? 'WITH ' : ''}${name} AS (`,
      ...indented(lines),
      index < this.#ctes.size - 1 ? '),' : ')',
    ]);
    return [...ctes, ...body];
  }
}

function isColumn(sql: string): boolean {
  return /^(([a-z_]\w*|"[^"]*")(\.|$))+$/i.test(sql) && !/^(true|false|null)$/i.test(sql);
}
