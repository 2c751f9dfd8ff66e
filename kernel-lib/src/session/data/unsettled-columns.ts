import { clausesOf, expressionsOf, selectsOf, type GuardedQuery } from '../../guard/index.js';
import type { Expression, Problem } from '../../protocol/index.js';

/** These say the same of the column itself, whatever its blanks mean. */
const ABOUT_ITSELF = new Set(['count', 'min', 'max', 'is null']);

/** Refuses to pick or group rows by a column whose blanks may stand for the name above them. */
export function unsettledProblem(query: GuardedQuery): Problem | undefined {
  if (!query.tables.some(({ caveats }) => caveats?.some(({ unsettled }) => unsettled))) return;
  const deciding = selectsOf(query.outline()).flatMap((select) => {
    const { joinConditions, where, groupBy } = select;
    const operands = clausesOf(select).flatMap(expressionsOf).flatMap(operandsOf);
    return [...joinConditions, ...(where ? [where] : []), ...groupBy, ...operands];
  });
  for (const part of deciding) {
    const { table, column } = (part.kind === 'column' && part.origin) || {};
    const caveat = table?.caveats?.find((one) => one.unsettled && one.column === column?.name);
    if (!table || !caveat) continue;
    const cause = `A figure by ${caveat.column} could leave out rows of ${table.name}.`;
    return { code: 'partial-result', cause, remedy: caveat.text };
  }
  return undefined;
}

function operandsOf(expression: Expression): readonly Expression[] {
  if (expression.kind !== 'call') return [];
  const { name, args, window } = expression;
  return [...(ABOUT_ITSELF.has(name) ? [] : args), ...(window?.partitionBy ?? [])];
}
