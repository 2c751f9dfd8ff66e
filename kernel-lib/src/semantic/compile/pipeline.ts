import type { Grouping, MetricQuery } from '../metric-query.js';
import { openStatement, selectedGroups } from './compile.js';
import { resolveConditions } from './conditions.js';
import { engineSql, type EngineSql } from './engine-sql.js';
import { listedRows } from './groups.js';
import { isAdditive, isAmount } from './metric.js';
import { Names } from './names.js';
import { Plan, type Key } from './plan.js';
import { refuse } from './refuse.js';
import type { CompileContext, Select, Statement } from './select.js';
import type { CompiledColumn } from './value.js';

export interface SourceKey extends CompiledColumn {
  readonly sql: string;
  /** False for a key that only keeps namesakes apart. */
  readonly isShown: boolean;
}

export interface SourceValue extends CompiledColumn {
  /** True when a group without rows has zero of it. */
  readonly isAmount: boolean;
  /** True when the groups add up to the whole. */
  readonly isAdditive: boolean;
}

/** A CTE that reads the model. */
export interface Source {
  readonly name: string;
  readonly keys: readonly SourceKey[];
  readonly values: readonly SourceValue[];
}

/** A column of each row: a dimension, or whether the row passes one filter or segment. */
export type RowColumn =
  (Grouping & { readonly double?: boolean }) | Pick<MetricQuery, 'filters' | 'segments'>;

/** One statement that starts from the model's groups or rows, and works on them step by step. */
export class Pipeline {
  readonly sql: EngineSql;
  readonly #statement: Statement;
  readonly #steps: string[] = [];

  /** `working` has the column names that the steps use, which no key may take. */
  constructor(
    context: CompileContext,
    private readonly working: readonly string[],
  ) {
    this.#statement = openStatement(context);
    this.sql = engineSql(context.catalog.dialect);
  }

  /** A row for each group, with the measures as doubles under the names in `as`. */
  groups(name: string, query: MetricQuery, as: readonly string[]): Source {
    const plan = new Plan(query, this.#statement);
    const { select, overlaps } = selectedGroups(plan, [], this.#statement);
    const figures = plan.measures.map(({ column }) => select.items.get(column.name) ?? '');
    const items = as.map((each, at) => [each, this.sql.double(figures[at] ?? '')] as const);
    const values = plan.measures.map(({ column, metric }) => ({
      ...column,
      isAmount: isAmount(metric),
      isAdditive: isAdditive(metric) && !overlaps,
    }));
    return { ...this.#define(name, plan, plan.keys, select, items), values };
  }

  /** Each row of the cube that the query selects, with the query's dimensions and these columns. */
  rows(
    name: string,
    cube: string,
    query: Omit<MetricQuery, 'measures'>,
    columns: Readonly<Record<string, RowColumn>>,
  ): Source {
    const measures = [{ member: cube, aggregate: 'count' } as const];
    const plan = new Plan({ ...query, measures, order: [] }, this.#statement);
    const keys = [...plan.keys];
    const added = Object.entries(columns).map(([as, wanted]) => {
      const { column, expression } = this.#keyFor(wanted, cube);
      const held = plan.names.claim(`row_${as}`);
      plan.keys.push({ column: { ...column, name: held }, expression });
      return { as, held, column, double: 'member' in wanted && wanted.double };
    });
    const select = listedRows(cube, plan, this.#statement);
    const items = added.map(({ as, held, double }) => {
      const sql = select.items.get(held) ?? '';
      return [as, double ? this.sql.double(sql) : sql] as const;
    });
    const values = added.map(({ column }) => ({ ...column, isAmount: false, isAdditive: false }));
    return { ...this.#define(name, plan, keys, select, items), values };
  }

  /** Adds a CTE, and returns its name. Its lines are indented, so it may hold no stored text. */
  step(name: string, ...lines: readonly string[]): string {
    const alias = this.#statement.alias(name);
    this.#steps.push(`${alias} AS (\n${joined(lines).replace(/^/gm, '  ')}\n)`);
    return alias;
  }

  name(name: string): string {
    return this.#statement.name(name);
  }

  /** The whole statement. It may be called again, for another result from the same steps. */
  finish(...lines: readonly string[]): string {
    return `${[this.#statement.finish([]), ...this.#steps].join(',\n')}\n${joined(lines)}`;
  }

  #keyFor(wanted: RowColumn, cube: string): Key {
    const query = { measures: [], dimensions: 'member' in wanted ? [wanted] : [] };
    if ('member' in wanted) return new Plan(query, this.#statement).keys[0] as Key;
    const [test, ...more] = resolveConditions(wanted, this.#statement).conditions;
    if (!test || more.length > 0) refuse(`A step of ${cube} needs one test.`, 'Use a segment.');
    return { column: { name: '', title: '', member: test.member }, expression: test.expression };
  }

  #define(
    name: string,
    plan: Plan,
    keys: readonly Key[],
    select: Select,
    figures: readonly (readonly [string, string])[],
  ): Omit<Source, 'values'> {
    const names = new Names((taken) => this.working.includes(taken));
    const renamed = new Map([...select.items.keys()].map((item) => [item, names.claim(item)]));
    const now = (item: string) => renamed.get(item) ?? item;
    const items = new Map([...select.items].map(([item, sql]) => [now(item), sql]));
    for (const [as, sql] of figures) items.set(as, sql);
    const shown = [...keys.map(({ column }) => now(column.name)), ...figures.map(([as]) => as)];
    const defined = { ...select, items, groupBy: select.groupBy?.map(now) };
    return {
      name: this.#statement.define(name, defined, shown),
      keys: keys.map((key) => ({
        ...key.column,
        ...(key.grain && { grain: key.grain }),
        name: now(key.column.name),
        role: 'key',
        sql: this.name(now(key.column.name)),
        isShown: plan.dimensions.includes(key),
      })),
    };
  }
}

function joined(lines: readonly string[]): string {
  return lines.filter(Boolean).join('\n');
}
