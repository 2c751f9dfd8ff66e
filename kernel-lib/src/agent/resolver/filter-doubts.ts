import { columnsReadBy, nameWords, singular } from '../../grounding/index.js';
import { cubeOf, dependenciesOf, joinPath, leadsToOne, type Cube } from '../../semantic/index.js';
import { countsDistinct, countsRows, isAdditive, type Condition, type Operand } from './clause.js';
import { ensure, type Draft } from './draft.js';
import type { Request } from './request.js';

export const PLACE = /^(city|town|country|state|region|province)$/;

/** Where one thing has many rows, "not", "only" and "and" speak of all of them, and a filter of any. */
export function ensureRowByRow(
  condition: Condition,
  toMany: boolean,
  request: Request,
  draft: Draft,
  figures: readonly Operand[],
): void {
  const { filter, joinedBy, named, target } = condition;
  const isNamed = (cube: string) => request.context.some(({ name }) => name === cube);
  if (toMany || figures.some(countsDistinct)) {
    ensure(!condition.isTacit && !condition.isDenied);
    ensure(!filter.operator.startsWith('not') && joinedBy !== 'and' && !request.says.has('only'));
  }
  // In "revenue from customers who did not buy toys", it is the customers that are left out.
  if (condition.isDenied && filter.operator === 'not_in')
    ensure(request.context.every(({ name }) => leadsToOne(draft.model, name, cubeOf(target))));
  if (!toMany) return;
  const isItsName =
    target.kind === 'dimension' && draft.cube(target.cube)?.labelDimension === target.path;
  ensure(
    named ||
      isNamed(cubeOf(target)) ||
      isOnItsLines(cubeOf(target), draft) ||
      (condition.isObject && !PLACE.test(nameWords(target.name).at(-1) ?? '')) ||
      // "Which team is Nancy in?"
      (isItsName && figures.length === 0 && !request.plural),
  );
  // "The average pages of loans from Midtown" may count each book once, or once a loan.
  ensure(!figures.some(isAdditive) || isNamed(draft.base.name));
}

/** What the words leave unsaid, a column or a currency, must have only one candidate. */
export function ensureUnspoken(
  { target, assumesCurrency, assumesAll, isImplied, isTacit }: Condition,
  { context, conditions, entity, operands, groups, segments, period }: Request,
  draft: Draft,
): void {
  const own = cubeOf(target);
  if (isTacit) {
    ensure(conditions.filter((other) => other.target === target).length === 1);
    // "Revenue without channel" names no rows that could lack one.
    ensure(operands.every(countsRows) || context.length > 0);
  }
  // "French members older than average" may be held against the French, and each group against
  // itself.
  if (assumesAll)
    ensure(conditions.length === 1 && segments.length + groups.length === 0 && !period);
  if (assumesCurrency)
    ensure(!draft.cube(own)?.dimensions.some(({ name }) => /currency/i.test(name)));
  // In "stores with sales over $100" the amount may be a sum, and in "total by store over $100" too.
  if (isImplied) {
    ensure([draft.base, entity ?? draft.base, ...context].every(({ name }) => name === own));
    ensure(entity ?? (groups.length === 0 || operands.every(countsRows)));
  }
}

/** The cubes whose rows each belong to one of the base cube's. */
function childrenOf({ base, model }: Draft): Cube[] {
  return model.cubes.filter(
    ({ name }) =>
      joinPath(model, base.name, name)
        ?.steps.map(({ relationship }) => relationship)
        .join() === 'one_to_many',
  );
}

/** An order's lines bear the order's date, and what is on a line is in the order. */
function isOnItsLines(cube: string, draft: Draft): boolean {
  const { base, model } = draft;
  return childrenOf(draft).some(
    ({ name, timeDimension }) =>
      timeDimension !== undefined &&
      timeDimension === base.timeDimension &&
      leadsToOne(model, name, cube),
  );
}

const EVENTS = /^(booking|reservation|order|invoice|sale|payment|trip|visit|flight)$/;

/** "Customers in October" may be those who signed up then, or those who ordered. */
export function hasLaterLife(draft: Draft, says: Request['says']): boolean {
  const { name, timeDimension } = draft.base;
  const isCalledByName = [...says].some((word) => singular(word) === nameWords(name).at(-1));
  return (
    isCalledByName &&
    ![...says].some((word) => /^(new|sign|signups?|registrations?)$/.test(word)) &&
    !EVENTS.test(nameWords(name).at(-1) ?? '') &&
    childrenOf(draft).some(
      (child) => child.timeDimension !== undefined && child.timeDimension !== timeDimension,
    )
  );
}

/** A rate or average that picks its own rows by some column means something else once that column is filtered. */
export function ensureNoClash(
  { conditions, segments }: Request,
  figures: readonly Operand[],
  { model }: Draft,
): void {
  const filtered = [
    ...segments,
    ...conditions.flatMap(({ target }) => (target.kind === 'dimension' ? [target] : [])),
  ];
  const columns = filtered.flatMap((member) => [member, ...columnsReadBy(member, model)]);
  for (const figure of figures) {
    const { target } = figure;
    if (target.kind !== 'measure' || countsRows(figure)) continue;
    const parts = [target, ...dependenciesOf(target, model)];
    const choosers = parts.flatMap((part) => {
      if (part.kind !== 'measure') return part.kind === 'segment' ? columnsReadBy(part, model) : [];
      return columnsReadBy({ cube: part.cube, sql: part.filters.join(' ') }, model);
    });
    ensure(!choosers.some((column) => columns.includes(column)));
  }
}
