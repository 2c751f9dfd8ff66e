import { AskbookError, type Problem } from '../../protocol/index.js';
import { findMember } from '../lookup.js';
import type { Calculation, MetricQuery } from '../metric-query.js';
import type { SemanticModel } from '../model.js';
import { itemSql, withItems, type Calculated } from './calculation.js';
import { cumulative } from './cumulative.js';
import { groups, listedRows } from './groups.js';
import { isAdditive } from './metric.js';
import { Plan } from './plan.js';
import { predicate } from './predicate.js';
import { previous } from './previous.js';
import { ranked } from './ranking.js';
import { refuse } from './refuse.js';
import { Statement, type CompileContext, type InnerQuery, type Select } from './select.js';
import { share } from './share.js';
import { display, type CompiledColumn } from './value.js';

export interface CompiledQuery {
  readonly compiled: true;
  readonly sql: string;
  /** In the result's order. For reference SQL: the one column that is named after the measure. */
  readonly columns: readonly CompiledColumn[];
  readonly cubes: readonly string[];
}

export type Compilation = CompiledQuery | { readonly compiled: false; readonly problem: Problem };

/** Writes the SQL for a metric query, or says why no SQL would be sure to be right. */
export function compile(query: MetricQuery, context: CompileContext): Compilation {
  try {
    const { model, limits } = context;
    const reference = referenceQuery(query, model);
    if (reference) limits?.check(query, model);
    const compiled = reference ?? compileQuery(query, openStatement(context));
    limits?.vouch(compiled.sql);
    return compiled;
  } catch (error) {
    if (error instanceof AskbookError) return { compiled: false, problem: error.problem };
    throw error;
  }
}

/** A statement whose filters may hold queries of their own. */
export function openStatement(context: CompileContext): Statement {
  const statement: Statement = new Statement({
    ...context,
    inner: (query) => innerQuery(query, statement),
  });
  return statement;
}

function innerQuery(query: MetricQuery, outer: Statement): InnerQuery {
  if (outer.limits?.smallestGroup) {
    const cause =
      'Picking rows by another query is not permitted for this role: it could single out a suppressed group.';
    throw new AskbookError('not-permitted', cause, 'Filter by values and dates instead.');
  }
  const { model, catalog, calendar, limits } = outer;
  const statement = openStatement({ model, catalog, calendar, limits });
  const plan = new Plan(query, statement);
  const select = plan.listed
    ? listedRows(plan.listed, plan, statement)
    : selectedGroups(plan, [], statement).select;
  const names = [...plan.dimensions, ...plan.measures].map(({ column }) => column.name);
  const body = query.limit
    ? ranked(select, names, plan, statement)
    : statement.lines(select, names);
  for (const cube of statement.cubes) outer.cubes.add(cube);
  const [column, alias] = [statement.name(names[0] ?? ''), statement.alias('picked')];
  return { lines: statement.withCtes(body), column, alias };
}

/** A reference measure that is asked for alone. With anything else, it is refused further on. */
function referenceQuery(query: MetricQuery, model: SemanticModel): CompiledQuery | undefined {
  const { measures, ...rest } = query;
  const [only, ...more] = measures;
  const isBare = only && !(only.aggregate ?? only.where ?? only.per ?? only.unit);
  const measure = isBare ? findMember(model, only.member) : undefined;
  if (measure?.kind !== 'measure' || measure.type !== 'reference' || !measure.sql) return undefined;
  const parts: unknown[] = [more, ...Object.values(rest)];
  if (parts.some((part) => (Array.isArray(part) ? part.length > 0 : part))) return undefined;
  const { name, title, path, cube, sql } = measure;
  const columns = [{ name, title, member: path, ...display(measure) }];
  return { compiled: true, sql: sql.trim(), columns, cubes: [cube] };
}

function compileQuery(query: MetricQuery, statement: Statement): CompiledQuery {
  const plan = new Plan(query, statement);
  const calculated = (query.calculations ?? []).map((one) => calculate(one, plan, statement));
  const { select, overlaps } = plan.listed
    ? { select: listedRows(plan.listed, plan, statement), overlaps: true }
    : selectedGroups(plan, calculated, statement);
  const columns = [
    ...[...new Set(plan.dimensions)].map(({ column, grain }): CompiledColumn => ({
      ...column,
      ...(grain && { grain }),
      ...(plan.measures.length > 0 && { role: 'key' }),
    })),
    ...[...new Set(plan.measures)].map(({ column, metric }): CompiledColumn => ({
      ...column,
      role: !overlaps && isAdditive(metric) ? 'total' : 'figure',
    })),
    ...calculated.flatMap((one) =>
      one.columns.map((column): CompiledColumn => ({ role: 'figure', ...column })),
    ),
  ];
  const names = columns.map(({ name }) => name);
  const sql = statement.finish(ranked(select, names, plan, statement));
  return { compiled: true, sql, columns, cubes: [...statement.cubes] };
}

function calculate(calculation: Calculation, plan: Plan, statement: Statement): Calculated {
  const value = plan.measures[calculation.measure];
  if (!value) refuse('A calculation names a measure that the query lacks.', 'Add the measure.');
  switch (calculation.kind) {
    case 'share':
      return share(value, plan, statement);
    case 'previous':
      return previous(value, calculation.offset, plan, statement);
    case 'running':
      return cumulative(value, undefined, plan, statement);
    case 'rolling':
      return cumulative(value, calculation.periods, plan, statement);
  }
}

/** The groups with their calculations, which see every group, and then the filters on measures. */
export function selectedGroups(
  plan: Plan,
  calculated: readonly Calculated[],
  statement: Statement,
): { select: Select; overlaps: boolean } {
  const totals = groups(plan, { extra: calculated.flatMap(({ extra = [] }) => extra) }, statement);
  let { select } = totals;
  const joins = calculated.flatMap(({ columns: [column], inline, join = [] }) => {
    const sql = inline?.(totals);
    if (!sql || !column) return join;
    select = withItems(select, [[column.name, sql]]);
    return [];
  });
  if (joins.length > 0 || (calculated.length > 0 && plan.having.length > 0)) {
    const wrapped = statement.wrap('totals', select, joins.length > 0);
    select = joins.reduce((joined, join) => join(joined), wrapped);
  }
  const tests = plan.having.map(({ value, filter }) => [
    predicate(itemSql(select, value), filter, value),
  ]);
  const having = [...(select.having ?? []), ...tests];
  const tested = select.groupBy ? { ...select, having } : { ...select, where: tests };
  return { select: tested, overlaps: totals.overlaps };
}
