import { expressionsOf, selectsOf } from '../../guard/index.js';
import type {
  Call,
  ColumnUse,
  Expression,
  QueryOutline,
  SelectOutline,
} from '../../protocol/index.js';
import type { Facts, Figure } from './facts.js';
import { callsIn, columnsIn, contrastOf, hasSubquery, literalsIn, testsIn } from './sql-tests.js';

export { callsIn, columnsIn };

export function rootsOf(select: SelectOutline): Expression[] {
  const { items, joinConditions, where, groupBy, having, orderBy } = select;
  return [
    ...items.map(({ value }) => value),
    ...joinConditions,
    where ?? [],
    ...groupBy,
    having ?? [],
    ...orderBy.map(({ by }) => by),
  ].flat();
}

/** `any_value(name)` only carries a column past GROUP BY. */
export const isFigure = ({ name, aggregate }: Call) =>
  aggregate !== undefined && name !== 'any_value' && name !== 'arbitrary';

/** With `today`, arithmetic on `current_date` is read as the date that it comes to. */
export function sqlFacts(outline: QueryOutline, today?: string): Facts {
  const selects = selectsOf(outline);
  const roots = selects.flatMap(rootsOf);
  const calls = roots.flatMap(callsIn);
  const sources = selects.flatMap((select) => select.sources);
  const nested = [outline, ...sources.flatMap(({ query }) => query ?? []), ...subqueriesIn(roots)];
  const queries = [...new Set([...nested.flatMap(withParts), ...selects])];
  const windows = calls.flatMap(({ window }) => window ?? []);
  const groups = [
    ...selects.flatMap(({ groupBy }) => groupBy),
    ...windows.flatMap(({ partitionBy }) => partitionBy),
    ...selects.flatMap(correlationsOf),
  ];
  const tests = roots.flatMap((root) => testsIn(root, today));
  return {
    tables: sources.flatMap(({ table }) => table?.name ?? []),
    columns: roots.flatMap(columnsIn),
    tests,
    literals: [...new Set([...roots.flatMap(literalsIn), ...tests.flatMap((it) => it.literals)])],
    aggregates: calls.filter(isFigure).map(figureOf),
    showsFigures: showsFigures(outline),
    isOneRow: outline.kind === 'select' && outline.groupBy.length === 0 && foldsRows(outline),
    spansRows: windows.length > 0 || roots.some(hasSubquery) || selects.some(joinsItself),
    contrasts: calls.flatMap(contrastOf),
    calls: new Set([
      ...calls.map(({ name }) => name),
      ...queries.map(({ kind }) => kind),
      ...(selects.some(showsAll) ? ['star'] : []),
    ]),
    ...exclusionsOf(queries, selects, calls),
    distinct: selects.some(({ distinct }) => distinct),
    groups: groups.flatMap(columnsIn),
    grouped: groups.length > 0,
    descending: [...queries, ...windows].flatMap(({ orderBy }) => orderBy[0]?.descending ?? []),
    limits: queries.flatMap(({ limit }) => limit ?? []),
    offsets: queries.flatMap(({ offset }) => offset || []),
  };
}

function exclusionsOf(queries: QueryOutline[], selects: SelectOutline[], calls: Call[]) {
  const joins = selects.flatMap(({ sources }) => sources.map(({ join }) => join));
  const negated = calls.flatMap(({ name, args }) => (name === 'not' ? args : []));
  const isNullTest = (each: Expression) => each.kind === 'call' && each.name === 'is null';
  const nullTests = calls.filter((call) => isNullTest(call) && !negated.includes(call));
  const negations = negated.filter((each) => !isNullTest(each));
  const subtracts =
    queries.some(({ kind }) => kind === 'except') ||
    joins.includes('anti') ||
    (joins.includes('outer') && nullTests.length > 0) ||
    negations.some(hasSubquery);
  const rejects = [...nullTests, ...negations, ...calls.filter(({ name }) => name === '<>')];
  return {
    subtracts,
    excludes: subtracts || rejects.length > 0,
    missing: joins.includes('outer') ? [] : nullTests.flatMap(columnsIn),
  };
}

function figureOf({ name, args, aggregate }: Call): Figure {
  const given = args.find((arg) => arg.kind === 'literal');
  const fraction = name === 'median' ? 0.5 : given && Number(given.value);
  return {
    name,
    columns: args.flatMap(columnsIn),
    distinct: aggregate?.distinct ?? false,
    fraction,
  };
}

const valuesOf = ({ items }: SelectOutline) => items.map(({ value }) => value);
const showsAll = (select: SelectOutline) => valuesOf(select).some(({ kind }) => kind === 'star');
const foldsRows = (select: SelectOutline) =>
  valuesOf(select)
    .flatMap(callsIn)
    .some((call) => isFigure(call) && !call.window);

function showsFigures(query: QueryOutline, seen = new Set<QueryOutline>()): boolean {
  if (seen.has(query)) return false;
  seen.add(query);
  if (query.kind !== 'select') return query.parts.some((part) => showsFigures(part, seen));
  const inner = [
    ...query.sources.flatMap((it) => it.query ?? []),
    ...subqueriesIn(valuesOf(query)),
  ];
  return (
    valuesOf(query).flatMap(callsIn).some(isFigure) || inner.some((it) => showsFigures(it, seen))
  );
}

/** A figure worked out anew for each outer row is grouped by the columns that tie the two. */
function correlationsOf(select: SelectOutline): ColumnUse[] {
  const isOuter = ({ source }: ColumnUse) =>
    source !== undefined && !select.sources.includes(source);
  return select.where && foldsRows(select) ? columnsIn(select.where).filter(isOuter) : [];
}

function joinsItself({ sources }: SelectOutline): boolean {
  return new Set(sources.map(({ table, query }) => table ?? query)).size < sources.length;
}

function subqueriesIn(expressions: readonly Expression[]): QueryOutline[] {
  return expressions
    .flatMap(expressionsOf)
    .flatMap((it) => (it.kind === 'subquery' ? it.query : []));
}

function withParts(query: QueryOutline): QueryOutline[] {
  return query.kind === 'select' ? [query] : [query, ...query.parts.flatMap(withParts)];
}
