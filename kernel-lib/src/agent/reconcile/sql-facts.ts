import { expressionsOf, selectsOf } from '../../guard/index.js';
import type {
  Call,
  ColumnUse,
  Expression,
  Literal,
  QueryOutline,
  SelectOutline,
} from '../../protocol/index.js';
import type { Facts, Test } from './facts.js';

const TURNED: Readonly<Record<string, string>> = { '<': '>', '<=': '>=', '>': '<', '>=': '<=' };
const COMPARISONS =
  /^(=|<>|<|<=|>|>=|in|between|i?like|contains|starts_with|ends_with|prefix|suffix|regexp_matches|~\*?)$/;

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

export const columnsIn = (expression: Expression): ColumnUse[] =>
  [...expressionsOf(expression)].filter((each) => each.kind === 'column');
export const callsIn = (expression: Expression): Call[] =>
  [...expressionsOf(expression)].filter((each) => each.kind === 'call');
const literalsIn = (expression: Expression): Literal[] =>
  [...expressionsOf(expression)].filter((each) => each.kind === 'literal');

export function sqlFacts(outline: QueryOutline): Facts {
  const selects = [...selectsOf(outline)];
  const roots = selects.flatMap(rootsOf);
  const calls = roots.flatMap(callsIn);
  const sources = selects.flatMap((select) => select.sources);
  const nested = [
    outline,
    ...sources.flatMap(({ query }) => query ?? []),
    ...roots
      .flatMap((root) => [...expressionsOf(root)])
      .flatMap((each) => (each.kind === 'subquery' ? [each.query] : [])),
  ];
  const queries = [...new Set([...nested.flatMap(withParts), ...selects])];
  const partitions = calls.flatMap(({ window }) => window?.partitionBy ?? []);
  const groups = [...selects.flatMap(({ groupBy }) => groupBy), ...partitions];
  const orders = [
    ...queries.map(({ orderBy }) => orderBy),
    ...calls.map(({ window }) => window?.orderBy ?? []),
  ];
  const negated = calls.flatMap(({ name, args }) => (name === 'not' ? args : []));
  const isNullTest = (each: Expression) => each.kind === 'call' && each.name === 'is null';
  const nullTests = calls.filter((call) => isNullTest(call) && !negated.includes(call));
  const negations = negated.filter((each) => !isNullTest(each));
  const hasOuterJoin = sources.some(({ join }) => join === 'outer');
  const subtracts =
    queries.some(({ kind }) => kind === 'except') ||
    sources.some(({ join }) => join === 'anti') ||
    (hasOuterJoin && nullTests.length > 0) ||
    negations.some((each) => [...expressionsOf(each)].some(({ kind }) => kind === 'subquery'));
  return {
    tables: sources.flatMap(({ table }) => table?.name ?? []),
    columns: roots.flatMap(columnsIn),
    tests: roots.flatMap((root) => testsIn(root, false)),
    literals: roots.flatMap(literalsIn),
    aggregates: calls.flatMap(({ name, args, aggregate }) =>
      aggregate ? [{ name, columns: args.flatMap(columnsIn), distinct: aggregate.distinct }] : [],
    ),
    calls: new Set([
      ...calls.map(({ name }) => name),
      ...queries.map(({ kind }) => kind),
      ...(selects.some(showsAll) ? ['star'] : []),
    ]),
    excludes:
      subtracts ||
      nullTests.length > 0 ||
      negations.length > 0 ||
      calls.some(({ name }) => name === '<>'),
    subtracts,
    missing: hasOuterJoin ? [] : nullTests.flatMap(columnsIn),
    distinct: selects.some(({ distinct }) => distinct),
    groups: groups.flatMap(columnsIn),
    grouped: groups.length > 0,
    descending: orders.flatMap(([first]) => first?.descending ?? []),
    limits: queries.flatMap(({ limit }) => limit ?? []),
    offsets: queries.flatMap(({ offset }) => offset || []),
  };
}

function showsAll({ items }: SelectOutline): boolean {
  return items.some(({ value }) => value.kind === 'star');
}

function withParts(query: QueryOutline): QueryOutline[] {
  return query.kind === 'select' ? [query] : [query, ...query.parts.flatMap(withParts)];
}

function testsIn(expression: Expression, negated: boolean): Test[] {
  if (expression.kind !== 'call') return [];
  const { name, args, aggregate } = expression;
  const inner = [...args, aggregate?.filter ?? []]
    .flat()
    .flatMap((arg) => testsIn(arg, name === 'not' ? !negated : negated));
  if (!COMPARISONS.test(name)) return inner;
  const isFixed = (side: Expression) =>
    [...expressionsOf(side)].every(({ kind }) => kind === 'literal' || kind === 'call');
  const turned = args.length === 2 && args[0] !== undefined && isFixed(args[0]);
  const [left, ...right] = turned ? args.toReversed() : args;
  const literals = right.filter(isFixed).flatMap(literalsIn);
  if (!left || literals.length === 0) return inner;
  const operator = name === '<>' ? '=' : turned ? (TURNED[name] ?? name) : name;
  const plain = left.kind === 'column' && right.every(({ kind }) => kind === 'literal');
  return [
    ...inner,
    { columns: columnsIn(left), operator, negated: negated !== (name === '<>'), literals, plain },
  ];
}
