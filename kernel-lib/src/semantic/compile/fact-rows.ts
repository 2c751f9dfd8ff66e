import type { MetricQuery } from '../metric-query.js';
import type { Expression } from '../sql/expression.js';
import { conjunct } from '../sql/tokens.js';
import { aggregationSql, expressionsOf, identityOf, type Aggregation } from './aggregation.js';
import { openStatement } from './compile.js';
import { periodConditions } from './conditions.js';
import { withPlainCalls } from './filtered-calls.js';
import { joinedRows } from './joined-rows.js';
import { linearForm, type Term } from './linear-form.js';
import { aggregationsOf, metricSql } from './metric.js';
import { Plan } from './plan.js';
import { refuse } from './refuse.js';
import type { CompileContext } from './select.js';
import type { CompiledColumn } from './value.js';

/** A column that one of the metric's aggregates reads. It is null in rows that do not count. */
export interface FactColumn extends Pick<Aggregation, 'type' | 'percentile'> {
  readonly name: string;
}

export type FactTerm = Omit<Term, 'of'> & { readonly column: FactColumn };

/** The rows behind a metric, each once, for an analysis to aggregate in its own way. */
export interface FactRows {
  /** Has a column for each of `keys` and `columns`. */
  readonly sql: string;
  /** The name of each of the query's dimensions. */
  readonly keys: readonly string[];
  readonly columns: readonly FactColumn[];
  readonly metric: CompiledColumn;
  readonly cubes: readonly string[];
  /** Present when the metric is a sum over rows, or one such sum over another. */
  readonly above?: readonly FactTerm[];
  readonly below?: readonly FactTerm[];
  /** The places of the keys that only restate what the metric's definition tests. */
  readonly defining: readonly number[];
  /** The metric itself, as an aggregate of those of these rows that pass a test. */
  metricSql(test?: string): string;
}

/**
 * Like `compile` for a query of one measure, short of grouping: rows in any of the periods count.
 * Throws where a row would come twice, or an aggregate cannot be taken apart.
 */
export function factRows(query: MetricQuery, context: CompileContext): FactRows {
  const statement = openStatement(context);
  const { dialect } = context.catalog;
  const plan = new Plan({ ...query, periods: [] }, statement);
  const [value] = plan.measures.map((one) => ({ ...one, metric: withPlainCalls(one.metric) }));
  const aggregations = value ? aggregationsOf(value.metric) : [];
  if (
    !value ||
    (value.type ?? 'number') !== 'number' ||
    aggregations.some(({ type }) => type === 'other')
  ) {
    refuse(
      `${value?.column.title ?? 'A list'} cannot be split among segments.`,
      'Ask about a count, a sum, an average, a ratio or a percentile.',
    );
  }
  const known = new Map<string, FactColumn & { of: Aggregation }>();
  const columnOf = (of: Aggregation) => {
    const id = identityOf(of, dialect);
    const name = known.get(id)?.name ?? statement.name(plan.names.claim(`${of.name}_part`));
    const column = known.get(id) ?? { name, type: of.type, percentile: of.percentile, of };
    known.set(id, column);
    return column;
  };
  const columns = [...new Set(aggregations.map(columnOf))];
  const cubes = [...new Set(aggregations.map(({ cube }) => cube))];
  const keys = plan.dimensions.map(({ column }) => statement.name(column.name));
  const conditions = [
    ...plan.conditions,
    ...plan.periods.flatMap((one) => periodConditions(one, statement)),
  ];
  const periods = (query.periods ?? []).map((period) => periodConditions(period, statement));

  const selects = cubes.map((cube) => {
    const measured = aggregations.filter((one) => one.cube === cube).flatMap(expressionsOf);
    const dates = periods.flat().map(({ expression }) => expression);
    const slice = { keys: plan.keys, conditions, shared: cubes.length > 1 };
    const { from, where, spelling, repeats } = joinedRows(
      cube,
      slice,
      [...measured, ...dates],
      statement,
    );
    if (repeats) {
      refuse(
        `One row of ${cube} can be in several of these segments, so their parts would not add up.`,
        'Ask about a metric of the rows that the segments describe.',
      );
    }
    const all = (tests: readonly Expression[]) =>
      tests.map((test) => conjunct(spelling(test))).join(' AND ');
    const read = ({ argument, filters, cube: own }: Aggregation) => {
      if (own !== cube) return 'NULL';
      const cast = argument?.column?.nativeType === 'money' ? '::numeric' : '';
      const sql = argument ? spelling(argument) + cast : '1';
      return filters.length > 0 ? `CASE WHEN ${all(filters)} THEN ${sql} END` : sql;
    };
    const items = new Map([
      ...plan.dimensions.map(({ expression }, at) => [keys[at], spelling(expression)] as const),
      ...columns.map(({ name, of }) => [name, read(of)] as const),
    ]);
    const during = periods.map((ends) => all(ends.map(({ expression }) => expression)) || 'TRUE');
    const tests = [
      ...where.map((lines) => lines.join('\n')),
      ...(during.length > 0 ? [`(${during.join(' OR ')})`] : []),
    ];
    const list = [...items].map(([name = '', sql]) => (sql === name ? name : `${sql} AS ${name}`));
    return [
      `SELECT ${list.join(', ')}`,
      ...from,
      ...(tests.length > 0 ? [`WHERE ${tests.join(' AND ')}`] : []),
    ].join('\n');
  });

  const form = linearForm(value.metric);
  const terms = (some?: readonly Term[]) =>
    some?.map(({ of, ...term }) => ({ ...term, column: columnOf(of) }));
  const isAmount = form !== undefined && !form.below;
  const tested = aggregations
    .flatMap((one) =>
      isAmount || one.type === 'count_distinct' ? one.filters : expressionsOf(one),
    )
    .flatMap(({ reads }) => reads);
  return {
    sql: selects.join('\nUNION ALL\n'),
    ...{
      keys,
      columns,
      cubes,
      metric: value.column,
      above: terms(form?.above),
      below: terms(form?.below),
    },
    defining: plan.dimensions.flatMap(({ expression }, at) =>
      expression.reads.some((column) => tested.includes(column)) ? [at] : [],
    ),
    metricSql: (test) =>
      metricSql(value.metric, dialect, (one) => {
        const own = {
          ...one,
          argument: plain(columnOf(one).name),
          filters: test ? [plain(test)] : [],
        };
        const column = one.argument?.column;
        const argument =
          column?.nativeType === 'money' ? own.argument : { ...own.argument, column };
        return aggregationSql({ ...own, argument }, dialect);
      }),
  };
}

function plain(sql: string): Expression {
  return { cube: '', qualified: sql, bare: sql, guarded: () => sql, hops: [], reads: [] };
}
