import { selectsOf } from '../../guard/index.js';
import type { Expression, QueryOutline, SelectOutline } from '../../protocol/index.js';
import type { Schema } from '../../semantic/index.js';
import type { Comparison } from './comparison.js';
import { dropped, invented, type Mismatch } from './facts.js';
import { joinFaults } from './joins.js';
import { callsIn, isFigure } from './sql-facts.js';
import { isFixed } from './sql-tests.js';

/** Faults that need no question: joins off their keys, rows counted twice, groups with no name. */
export function faultsOfShape(outline: QueryOutline, both: Comparison, schema: Schema): Mismatch[] {
  const faults = selectsOf(outline).flatMap((select) => [
    ...contradictions(select),
    ...joinFaults(select, both, schema),
  ]);
  return outline.kind === 'select' ? [...faults, ...emptyItems(outline)] : faults;
}

function* emptyItems({ items, sources, groupBy, limit }: SelectOutline): Generator<Mismatch> {
  if (sources.length > 0 && items.every(({ value }) => isFixed(value)))
    yield invented('The query shows a fixed value, and nothing that it read.');
  const showsOnlyFigures = items.every(({ value }) => callsIn(value).some(isFigure));
  if (groupBy.length > 0 && showsOnlyFigures && limit === undefined)
    yield dropped('The query groups its rows but does not show which group each belongs to.');
}

const conjunctsOf = (each: Expression): Expression[] =>
  each.kind === 'call' && each.name === 'and' ? each.args.flatMap(conjunctsOf) : [each];

/** No row has two values in one column, so such a query finds nothing and reads as zero. */
function* contradictions({ where }: SelectOutline): Generator<Mismatch> {
  const equalities = (where ? conjunctsOf(where) : []).flatMap((each) => {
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
