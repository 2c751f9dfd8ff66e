import { cubeOf } from '../../semantic/index.js';
import { goesAgainst } from '../direction.js';
import { cubeNamedBy } from './claims.js';
import { countsRows, type Group, type Placed } from './clause.js';
import { isCoordinated, meaningfulLead } from './head.js';

const narrows = (clause?: Placed) => clause?.kind === 'condition' || clause?.kind === 'segment';

/** In "except Android phones" the negation covers both words. */
function followsNegation({ lead }: Placed, before: Placed | undefined): boolean {
  return (
    lead.length === 0 &&
    before?.kind === 'condition' &&
    before.condition.filter.operator.startsWith('not')
  );
}

/** "Which shops in Leeds have orders?" lists the shops, though their name could be part of the test. */
function hidesSubject(
  clause: Placed<'condition'>,
  at: number,
  clauses: readonly Placed[],
): boolean {
  const isAside = /^(for|in|at|among|from)$/.test(meaningfulLead(clause).at(-1) ?? '') && at === 0;
  const next = clauses.findIndex((it, where) => where > at && cubeNamedBy(it));
  return (
    clause.condition.namesCube === true &&
    !isAside &&
    !clauses.slice(0, at).some((it) => it.kind === 'quantity' || cubeNamedBy(it)) &&
    clauses.slice(at + 1, next + 1).some(({ lead }) => lead.length > 0)
  );
}

/** "For users in Peru", "did trial users generate" and "leaving out free users" ask for no count of users. */
function saysWhoseRows(at: number, clauses: readonly Placed[]): boolean {
  let start = at;
  while (clauses[start]?.lead.length === 0 && narrows(clauses[start - 1])) start--;
  const first = clauses[start] as Placed;
  const isLeftOut = first.kind === 'condition' && first.condition.filter.operator === 'not_in';
  const links =
    start < at ? /^(for|of|among|from|did|do|are|between|with|on)$/ : /^(for|of|among|from|did)$/;
  const isAfterFigure = clauses
    .slice(0, start)
    .some(
      (it) =>
        it.kind === 'quantity' ||
        (it.kind === 'rank' && it.ranking.by) ||
        (it.kind === 'sort' && it.by),
    );
  return (
    isAfterFigure &&
    (isLeftOut || first.lead.some((word) => links.test(word))) &&
    !first.lead.includes('and')
  );
}

export function isInPlace(clause: Placed, at: number, clauses: readonly Placed[]): boolean {
  const [before, after] = [clauses[at - 1], clauses[at + 1]];
  switch (clause.kind) {
    case 'condition':
      if (followsNegation(clause, before) || hidesSubject(clause, at, clauses)) return false;
      if (clause.condition.isNoun)
        return at === 0
          ? !/^(in|for|from|on|among)$/.test(meaningfulLead(clause).at(-1) ?? '')
          : clause.lead.length === 0;
      // "With and without" is not "without".
      if (clause.lead.join(' ').endsWith('with and')) return false;
      // Alone, "without channel" may take a column away. "With a city of Texas" is about its value.
      if (clause.condition.isTacit) return at > 0 && !narrows(after) && after?.kind !== 'noun';
      if (clause.condition.isImplied) return before?.kind === 'noun' || before?.kind === 'quantity';
      return (
        clause.condition.named ||
        !goesAgainst(meaningfulLead(clause).at(-1), clause.condition.target.name)
      );
    case 'segment':
      // In "the success rate dropped", nothing is said of dropped connections.
      if (
        before?.kind === 'quantity' &&
        !countsRows(before.operand) &&
        clause.lead.every((it) => /^ha(s|ve|d)$/.test(it)) &&
        after?.kind !== 'noun'
      )
        return false;
      return !followsNegation(clause, before);
    case 'period':
      return (
        !followsNegation(clause, before) ||
        /^(last|this|yesterday|today)\b/.test(clause.range.phrase)
      );
    case 'related':
      // A period before it is the subject's, and a group before it may be what it speaks of.
      return (
        at > 0 &&
        !isCoordinated(clause) &&
        clauses.slice(0, at).every((it) => it.kind !== 'group' && (it.kind !== 'period' || it.of))
      );
    case 'rank':
      // "The title and the highest price" may be two things.
      return !before || !isCoordinated(clause);
    case 'change':
      // "The online share" is a part of each group, not a group's part.
      return clause.change.kind !== 'share' || !narrows(before);
    case 'quantity': {
      // "Customers with online orders" does not ask for each one's number of orders.
      const subject = clauses.findLast((other, where) => where < at && !narrows(other));
      const follows = clauses.slice(subject ? clauses.indexOf(subject) + 1 : at, at + 1);
      return (
        subject?.kind !== 'noun' ||
        follows.every((each) => isCoordinated(each) || meaningfulLead(each).length === 0)
      );
    }
    case 'context':
      return saysWhoseRows(at, clauses);
    default:
      return true;
  }
}

/** In "revenue in the West and orders in the East" each figure has its own condition. */
export function figuresStandTogether(clauses: readonly Placed[]): boolean {
  const first = clauses.findIndex(({ kind }) => kind === 'quantity');
  const last = clauses.findLastIndex(({ kind }) => kind === 'quantity');
  if (first === last) return true;
  if (narrows(clauses[first - 1]) && clauses[first]?.lead.length === 0) return false;
  if (narrows(clauses[last + 1]) && clauses[last + 1]?.lead.length === 0) return false;
  return clauses.slice(first + 1, last + 1).every((clause, at) => {
    if (clause.kind !== 'quantity') return clause.kind === 'noun';
    const before = clauses[first + at];
    const sharesWords =
      before?.kind === 'quantity' &&
      [before, clause].every(({ operand }) => operand.quantity.aggregate);
    return isCoordinated(clause) || (sharesWords && clause.lead.length === 0);
  });
}

/** In "the name and city of the store" both are the store's. Owners are only for lists of pairs. */
export function ownersAreClear(shown: readonly Group[], clauses: readonly Placed[]): boolean {
  const columns = shown.flatMap((group) => ('by' in group ? [group] : []));
  const owned = clauses.some((it) => it.kind === 'noun' && 'by' in it.group && it.group.isOwned);
  const isSettled = ({ by, isQualified }: (typeof columns)[number], at: number) => {
    const next = columns.slice(at).find(({ isOwned }) => isOwned);
    return isQualified === true || (next !== undefined && cubeOf(next.by) === cubeOf(by));
  };
  return (
    !owned ||
    (new Set(columns.map(({ by }) => cubeOf(by))).size > 1 &&
      columns.every(isSettled) &&
      !clauses.some(({ kind }) => kind === 'quantity' || kind === 'rank'))
  );
}
