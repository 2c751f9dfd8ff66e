import { leadsToOne } from '../join-path.js';
import type { Filter, Grain, Grouping, MetricQuery, Period, Quantity } from '../metric-query.js';
import { flattened } from '../query-parts.js';
import { safeDivision } from '../sql/division.js';
import { transform, type Expression } from '../sql/expression.js';
import { operand } from '../sql/tokens.js';
import { capitalized } from '../wording.js';
import { isOfRows, requireTime, resolveConditions, type Condition } from './conditions.js';
import { inUnit, scaling } from './conversion.js';
import { derivedValue } from './derived-value.js';
import { dimensionExpression, requireMember, requirePrimaryKey } from './members.js';
import { aggregationsOf } from './metric.js';
import { Names } from './names.js';
import { refuse } from './refuse.js';
import type { CompileContext } from './select.js';
import { truncated } from './time.js';
import { display, ownedName, type CompiledColumn, type Value } from './value.js';

export interface Key {
  readonly column: CompiledColumn;
  readonly expression: Expression;
  readonly grain?: Grain | undefined;
  readonly isTime?: boolean;
}

export interface Sort {
  readonly by: Key | Value;
  readonly descending: boolean;
}

/** A metric query with every name resolved, and a column name for each key and value. */
export class Plan {
  readonly names = new Names();
  /** These two include those that are only kept apart, filtered or sorted by. */
  readonly keys: Key[] = [];
  readonly values: Value[] = [];
  readonly dimensions: readonly Key[];
  readonly measures: readonly Value[];
  readonly conditions: Condition[];
  readonly periods: readonly Period[];
  readonly having: readonly { readonly value: Value; readonly filter: Filter }[];
  readonly order: readonly Sort[];
  /** The cube whose rows are listed one each, with no grouping. */
  readonly listed: string | undefined;
  readonly #known = new Map<string, Value>();

  constructor(
    readonly query: MetricQuery,
    private readonly context: CompileContext,
  ) {
    for (const each of new Set([query, flattened(query)]))
      context.limits?.check(each, context.model);
    const { filters = [], order = [], rowsOf } = query;
    const ofRows = (quantity: Quantity) => isOfRows(quantity, context.model);
    if (query.measures.length + query.dimensions.length === 0) {
      refuse('The query asks for nothing.', 'Give it a measure or a dimension.');
    }
    ({ conditions: this.conditions, periods: this.periods } = resolveConditions(query, context));
    this.dimensions = query.dimensions.map((grouping) => this.#key(grouping));
    this.measures = query.measures.map((quantity) => this.#value(quantity));
    for (const member of query.keys ?? []) this.#key({ member });
    this.having = filters
      .filter((filter) => !ofRows(filter))
      .map((filter) => ({ value: this.#value(filter), filter }));
    for (const { by } of order) if (!ofRows(by)) this.#value(by);

    this.listed = this.values.length === 0 ? rowsOf : undefined;
    const eachRow = this.measures.length === 0 ? rowsOf : undefined;
    if (eachRow && !this.listed) this.#groupByRow(eachRow);
    this.order = order.map(({ by, descending }) => ({
      by: ofRows(by) ? this.#sortKey(by.member, descending, eachRow) : this.#value(by),
      descending,
    }));
  }

  #key({ member, grain, unit }: Grouping): Key {
    const known = this.keys.find((key) => key.column.member === member && key.grain === grain);
    if (known) return known;
    const { model, calendar } = this.context;
    const dimension = grain
      ? requireTime(member, model)
      : requireMember(model, member, 'dimension');
    const stored = dimensionExpression(dimension, this.context);
    const { dialect } = this.context.catalog;
    const plain = unit
      ? transform(stored, (sql) => safeDivision(operand(sql) + scaling(unit), dialect))
      : stored;
    const owned = ownedName(dimension.cube, dimension.name);
    const { measures, dimensions } = this.query;
    const alone = [...measures, ...dimensions].every(
      (other) => other.member.split('.')[0] === dimension.cube,
    );
    const vague = !alone && /^(id|name|title|label|code)$/i.test(dimension.name);
    const choices = grain
      ? [grain, `${dimension.name}_${grain}`]
      : [vague ? owned : dimension.name, owned];
    const fiscal = calendar.fiscalYearStart !== 1 && (grain === 'quarter' || grain === 'year');
    const title = grain ? capitalized(fiscal ? `fiscal ${grain}` : grain) : dimension.title;
    const asStored = { name: dimension.name, title, member, ...display(dimension) };
    const column = unit ? inUnit(asStored, unit) : asStored;
    const name = unit ? this.names.claim(column.name) : this.names.claim(...choices);
    const key = {
      column: { ...column, name },
      expression: grain ? truncated(plain, grain, calendar, dialect) : plain,
      grain,
      isTime: dimension.type === 'time',
    };
    this.keys.push(key);
    return key;
  }

  #value(quantity: Quantity, over?: string): Value {
    const { member, aggregate, percentile, where, per, unit } = quantity;
    const id = JSON.stringify([member, aggregate, percentile, where, per, unit, over]);
    const known = this.#known.get(id);
    if (known) return known;
    const { column, metric, type } = derivedValue(quantity, this.context);
    const name = this.names.claim(
      column.name,
      ownedName(column.member.split('.')[0] ?? '', column.name),
    );
    const value = {
      column: { ...column, name },
      metric: over ? { ...metric, cube: over } : metric,
      type,
    };
    this.#known.set(id, value);
    this.values.push(value);
    return value;
  }

  /** A dimension that is not a key must not split the groups: they sort by its first value. */
  #sortKey(member: string, descending: boolean, eachRow: string | undefined): Key | Value {
    const key = this.keys.find(({ column }) => column.member === member);
    if (key || eachRow) return key ?? this.#key({ member });
    const [measured] = this.values.flatMap(({ metric }) => aggregationsOf(metric));
    const { model } = this.context;
    const { cube } = requireMember(model, member, 'dimension');
    const child = this.keys.find(({ expression }) => leadsToOne(model, expression.cube, cube));
    const over = measured?.cube ?? child?.expression.cube;
    return this.#value({ member, aggregate: descending ? 'max' : 'min' }, over);
  }

  /** One group for each row of the cube, and none for facts that belong to no row of it. */
  #groupByRow(cube: string): void {
    for (const expression of requirePrimaryKey(cube, this.context)) {
      const test = transform(expression, (sql) => `${operand(sql)} IS NOT NULL`);
      this.conditions.push({ member: cube, expression: test, needsRow: true, isPeriod: false });
      if (this.keys.some((key) => key.expression.qualified === expression.qualified)) continue;
      const name = this.names.claim(ownedName(cube, 'id'));
      this.keys.push({ column: { name, title: name, member: cube }, expression });
    }
  }
}
