import { areAkin, nameWords } from '../../grounding/index.js';
import type { Call, Expression, SelectOutline, Source } from '../../protocol/index.js';
import type { Schema } from '../../semantic/index.js';
import { keyOf, type Comparison } from './comparison.js';
import { isId, type Flaw, type Mismatch } from './facts.js';
import { conditionsOf, equalitiesOf, isOnKeys, knownJoin, nameOf } from './join-keys.js';
import type { Equality } from './join-keys.js';
import { callsIn, columnsIn, isFigure, rootsOf } from './sql-facts.js';
import { conjunctsOf } from './sql-tests.js';

/** A join that gives each row of `one` as often as it has rows in `many`. */
interface FanOut {
  readonly select: SelectOutline;
  readonly one: Source;
  readonly many: Source;
}

function fault(text: string, firm: boolean, flaw?: Flaw): Mismatch {
  return { kind: 'join', text, firm, flaw };
}

export function* joinFaults(
  select: SelectOutline,
  both: Comparison,
  schema: Schema,
  isShown: boolean,
): Generator<Mismatch> {
  if (select.sources.filter(({ table }) => table).length < 2) return;
  yield* untiedTables(select);
  const equalities = equalitiesOf(select);
  for (const equality of equalities) {
    const [a, b] = equality;
    if (!a.source?.table || !b.source?.table || a.source.table === b.source.table) continue;
    const known = knownJoin(equality, schema);
    if (!isOnKeys(equality, schema) && !isOneOfSeveral(equality, equalities)) {
      const pair = `${nameOf(a.source)}.${a.name} to ${nameOf(b.source)}.${b.name}`;
      yield fault(
        `The query joins ${pair}, which are not keys of each other.`,
        known !== undefined,
        { kind: 'join', names: [nameOf(a.source), nameOf(b.source)] },
      );
    }
    // An inner join that multiplies no rows can still lose some.
    for (const { source } of equality)
      if (source?.join === 'inner') yield* needlessJoin(select, source, both);
    if (!known || known.relationship === 'one_to_one') continue;
    const [one, many] =
      known.relationship === 'many_to_one' ? [b.source, a.source] : [a.source, b.source];
    if (keepsUnmatched(select, many)) continue;
    yield* repeatedRows({ select, one, many }, both);
    yield* needlessJoin(select, many, both);
    if (isShown) yield* repeatedInList({ select, one, many });
  }
}

/** An outer join that keeps only the rows with no match repeats none. */
function keepsUnmatched({ where }: SelectOutline, many: Source): boolean {
  const isNullTest = (each: Expression) =>
    each.kind === 'call' && each.name === 'is null' && columnsIn(each)[0]?.source === many;
  return many.join === 'outer' && conjunctsOf(where).some(isNullTest);
}

const figuresOf = (select: SelectOutline) => rootsOf(select).flatMap(callsIn).filter(isFigure);

function* untiedTables(select: SelectOutline): Generator<Mismatch> {
  const figures = figuresOf(select);
  const onlyCountsDistinct = figures.length > 0 && figures.every((it) => it.aggregate?.distinct);
  if (onlyCountsDistinct && select.groupBy.length === 0 && !select.where) return;
  const ties = conditionsOf(select)
    .flatMap(callsIn)
    .filter(({ name }) => name !== 'and')
    .map((call) => new Set(columnsIn(call).map(({ source }) => source)));
  for (const source of select.sources) {
    if (source.table && !ties.some((tied) => tied.has(source) && tied.size > 1))
      yield fault(`The query pairs every row of ${nameOf(source)} with every other row.`, true);
  }
}

function isOneOfSeveral(equality: Equality, all: readonly Equality[]): boolean {
  const sources = equality.map(({ source }) => source);
  return all.some(
    (other) => other !== equality && other.every((it) => sources.includes(it.source)),
  );
}

function* repeatedRows(fanOut: FanOut, both: Comparison): Generator<Mismatch> {
  const { select, one, many } = fanOut;
  const repeated = figuresOf(select).find(
    (call) => !call.aggregate?.distinct && (addsUp(call, one) || countsRepeats(call, fanOut, both)),
  );
  if (!repeated) return;
  yield fault(
    `The join with ${nameOf(many)} repeats rows of ${nameOf(one)}, so ${repeated.name} counts them more than once.`,
    !mayKeepOneEach(fanOut),
  );
}

/** A list of authors, joined to their books, has each author once for every book. */
function* repeatedInList({ select, one, many }: FanOut): Generator<Mismatch> {
  const shown = select.items.map(({ value }) => value);
  const isList = !select.distinct && select.groupBy.length === 0 && select.limit === undefined;
  const isOfOne = shown.every((it) => it.kind === 'column' && it.source === one);
  const text = `The join with ${nameOf(many)} lists rows of ${nameOf(one)} more than once.`;
  if (isList && isOfOne && select.orderBy.length === 0)
    yield fault(text, true, { kind: 'repeats' });
}

function addsUp({ name, args }: Call, one: Source): boolean {
  const columns = args.flatMap(columnsIn);
  const isOfOne = columns.length > 0 && columns.every(({ source }) => source === one);
  return isOfOne && (name === 'sum' || name === 'avg');
}

/** "How many authors", counted after the join with their books, is a number of books. */
function countsRepeats({ name }: Call, { select, one }: FanOut, both: Comparison): boolean {
  const asked = both.said('count');
  const countsOne = ({ to }: { to: number }) =>
    both
      .startingAt(to, 'member')
      .some(({ target }) => target.kind === 'cube' && keyOf(target.name) === keyOf(nameOf(one)));
  // With HAVING, or a row for each, the count is of the other table, and is meant to be.
  const countsWithin = select.having !== undefined || isGroupedByKey(select, one);
  return name === 'count' && !countsWithin && asked.length > 0 && asked.every(countsOne);
}

function isGroupedByKey(select: SelectOutline, one: Source): boolean {
  const keys = equalitiesOf(select)
    .flat()
    .filter(({ source }) => source === one);
  return select.groupBy
    .flatMap(columnsIn)
    .some(({ name }) => keys.some((key) => key.name === name));
}

/** A filter or grouping on the many side, or on a table beyond it, may leave one row for each. */
function mayKeepOneEach({ select, one, many }: FanOut): boolean {
  const equalities = equalitiesOf(select);
  const beyond = new Set<Source | undefined>([many]);
  for (const source of beyond) {
    const tied = equalities.filter((pair) => pair.some((it) => it.source === source)).flat();
    for (const column of tied) if (column.source !== one) beyond.add(column.source);
  }
  const narrowing = [...conditionsOf(select), ...select.groupBy].flatMap(columnsIn);
  const joining = equalities.flat();
  return narrowing.some((column) => beyond.has(column.source) && !joining.includes(column));
}

function* needlessJoin(
  select: SelectOutline,
  joined: Source,
  both: Comparison,
): Generator<Mismatch> {
  const isOwn = ({ source }: { source?: Source }) => source === joined;
  const joining = equalitiesOf(select).flat().filter(isOwn);
  const isUsed = rootsOf(select)
    .flatMap(columnsIn)
    .some((column) => isOwn(column) && !joining.includes(column));
  const isBridge = joining.length > 1;
  const isNamed = nameWords(nameOf(joined)).some((named) =>
    both.grounding.words.some(({ folded }) => areAkin(folded, named)),
  );
  const text = `The query joins ${nameOf(joined)}, which the question does not need.`;
  if (!isUsed && !isBridge && !isNamed)
    yield fault(text, both.loose.length === 0, { kind: 'table', names: [nameOf(joined)] });
}

/** `IN (SELECT …)` is a join too. */
export function* membershipFaults(select: SelectOutline, schema: Schema): Generator<Mismatch> {
  for (const {
    name,
    args: [outer, inner],
  } of conditionsOf(select).flatMap(callsIn)) {
    const item =
      inner?.kind === 'subquery' && inner.query.kind === 'select'
        ? inner.query.items[0]?.value
        : undefined;
    if (name !== 'in' || outer?.kind !== 'column' || item?.kind !== 'column') continue;
    const areStoredIds = [outer, item].every((column) => column.source?.table && isId(column));
    if (
      areStoredIds &&
      outer.source?.table !== item.source?.table &&
      !isOnKeys([outer, item], schema)
    ) {
      yield fault(
        `The query looks for ${outer.name} among ${item.name}, which are not keys of each other.`,
        true,
      );
    }
  }
}
