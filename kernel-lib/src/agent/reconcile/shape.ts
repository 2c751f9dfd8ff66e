import { selectsOf } from '../../guard/index.js';
import type { QueryOutline, SelectOutline } from '../../protocol/index.js';
import type { Schema } from '../../semantic/index.js';
import type { Comparison } from './comparison.js';
import { dropped, invented, isId, onceEach, type Mismatch } from './facts.js';
import { joinFaults, membershipFaults } from './joins.js';
import { callsIn, columnsIn, isFigure } from './sql-facts.js';
import { conjunctsOf, isFixed } from './sql-tests.js';
import { unitFaults } from './units.js';

/** Faults that need no question: joins off their keys, rows counted twice, groups with no name. */
export function faultsOfShape(outline: QueryOutline, both: Comparison, schema: Schema): Mismatch[] {
  const faults = selectsOf(outline).flatMap((select) => [
    ...contradictions(select),
    ...emptyGroups(select),
    ...joinFaults(select, both, schema, select === outline),
    ...borrowedItems(select),
    ...unitFaults(select, both, select === outline),
    ...membershipFaults(select, schema),
  ]);
  return onceEach(outline.kind === 'select' ? [...faults, ...emptyItems(outline)] : faults);
}

function* emptyItems({ items, sources, groupBy, limit }: SelectOutline): Generator<Mismatch> {
  if (sources.length > 0 && items.every(({ value }) => isFixed(value)))
    yield invented('The query shows a fixed value, and nothing that it read.');
  const showsOnlyFigures = items.every(({ value }) => callsIn(value).some(isFigure));
  if (groupBy.length > 0 && showsOnlyFigures && limit === undefined)
    yield dropped(
      'The query groups its rows but does not show which group each belongs to.',
      true,
      { kind: 'unnamed-groups' },
    );
}

/** In `id IN (SELECT id FROM t)`, where t has no id, the engine takes the outer one and finds every row. */
function* borrowedItems({ items, sources }: SelectOutline): Generator<Mismatch> {
  const columns = items.flatMap(({ value }) => columnsIn(value));
  const isOuter = columns.every(({ source }) => source && !sources.includes(source));
  const [table] = sources.flatMap((source) => source.table ?? []);
  if (table && columns[0] && isOuter)
    yield invented(`The subquery selects ${columns[0].name}, which ${table.name} does not have.`);
}

/** A group has at least one row, unless an outer join made it. */
function* emptyGroups({ having, sources }: SelectOutline): Generator<Mismatch> {
  const wantsNone = conjunctsOf(having).some((each) => {
    const [count, zero] = each.kind === 'call' && each.name === '=' ? each.args : [];
    const countsRows =
      count?.kind === 'call' &&
      count.name === 'count' &&
      !count.aggregate?.filter &&
      count.args.every((arg) => arg.kind === 'star' || (arg.kind === 'column' && isId(arg)));
    return countsRows && zero?.kind === 'literal' && zero.value === '0';
  });
  if (wantsNone && sources.every(({ join, table }) => table && join !== 'outer'))
    yield invented('The query looks for groups with no rows, but only an outer join makes those.');
}

/** No row has two values in one column, so such a query finds nothing and reads as zero. */
function* contradictions({ where }: SelectOutline): Generator<Mismatch> {
  const equalities = conjunctsOf(where).flatMap((each) => {
    const [column, literal] = each.kind === 'call' && each.name === '=' ? each.args : [];
    return column?.kind === 'column' && literal?.kind === 'literal'
      ? [{ ...column, value: literal.value }]
      : [];
  });
  const torn = equalities.find((a) =>
    equalities.some((b) => a.source === b.source && a.name === b.name && a.value !== b.value),
  );
  if (torn) yield invented(`The query asks ${torn.name} to have two values at once.`);
}
