import { cubeOf, leadsToOne, type SemanticModel } from '../../semantic/index.js';
import { cubeNamedBy, cubeTestedBy, splitClaims } from './claims.js';
import type { Placed } from './clause.js';
import { ensure, unlessDoubtful } from './draft.js';
import { isCoordinated } from './head.js';
import type { Read } from './resolve.js';
import { picking, subjectsOf, type Subject } from './subject.js';

const OF_THINGS = /^(condition|segment|period|related|denial|rank|noun)$/;

/**
 * Says "customers who bought both tea and milk", "stores with over 5 orders" or "the largest
 * store" as one test of each customer or store, by an inner query, for the rest to be read around.
 */
export function withPickedThings(clauses: readonly Placed[], read: Read, model: SemanticModel) {
  return clauses.flatMap((clause, at) =>
    subjectsOf(clause, model).flatMap((subject) =>
      unlessDoubtful(() => [pickedAt(at, subject, clauses, read, model)]),
    ),
  );
}

function pickedAt(
  at: number,
  subject: Subject,
  clauses: readonly Placed[],
  read: Read,
  model: SemanticModel,
) {
  const anchor = clauses[at] as Placed;
  const isOwn = (clause: Placed) => {
    const cube = cubeTestedBy(clause, subject.cube);
    return (
      subject.by.kind === 'cube' && cube !== undefined && leadsToOne(model, subject.cube.name, cube)
    );
  };
  // "The 3 youngest French customers".
  let start = at;
  while (
    /^(rank|condition|segment)$/.test(clauses[start - 1]?.kind ?? '') &&
    clauses[start]?.lead.length === 0
  )
    start--;
  const before = clauses.slice(start, at);
  const groups = clauses.slice(at + 1, at + 2).filter(({ kind }) => kind === 'group');
  const after = clauses.slice(at + 1 + groups.length);
  const isRanked = [...before, ...after].some(({ kind }) => kind === 'rank');
  const end = after.findIndex((clause) =>
    clause.kind === 'noun'
      ? !cubeNamedBy(clause)
      : !OF_THINGS.test(clause.kind) &&
        !(isRanked && clause.kind === 'sort' && clause.word === 'by'),
  );
  const [said, tail] = end < 0 ? [after, []] : [after.slice(0, end), after.slice(end)];
  ensure(tail.every(({ kind }) => /^(group|sort|unit)$/.test(kind)));
  // "Customers with over 5 orders by channel" may count the orders in each.
  for (const clause of [...groups, ...tail])
    if (clause.kind === 'group')
      ensure(
        !isRanked &&
          subject.by.kind === 'cube' &&
          'by' in clause.group &&
          leadsToOne(model, subject.cube.name, cubeOf(clause.group.by)),
      );

  const head = clauses.slice(0, isRanked ? start : at);
  const isOfOthers = head.some(
    (it) =>
      it.kind === 'quantity' && !leadsToOne(model, subject.cube.name, cubeOf(it.operand.target)),
  );
  // "Revenue from the top store last month" may be of that month, or of all time.
  const isCounting = said.some((it) => it.kind === 'condition' && it.condition.aggregated);
  if (isOfOthers)
    ensure(
      said.every((it) =>
        it.kind === 'condition'
          ? it.condition.aggregated || isOwn(it) || !(isRanked || isCounting)
          : it.kind !== 'period' || isOwn(it),
      ),
    );
  ensure(!head.some(({ kind }) => /^(period|denial)$/.test(kind)));
  // In "authors of books in both genres", it may be the authors that are in both.
  ensure(
    isRanked ||
      head.every((it) =>
        leadsToOne(
          model,
          cubeNamedBy(it)?.name ??
            (it.kind === 'quantity' ? cubeOf(it.operand.target) : subject.cube.name),
          subject.cube.name,
        ),
      ),
  );
  ensure(said.every((it) => it.kind !== 'denial' || (it.of ?? subject.cube) === subject.cube));

  const noun: Placed = {
    kind: 'noun',
    group: { by: subject.by },
    plural: true,
    distinct: false,
    lead: [],
  };
  if (isRanked) {
    ensure(
      anchor.kind === 'noun' &&
        cubeNamedBy(anchor) &&
        head.length > 0 &&
        !clauses.slice(start).some(isCoordinated),
    );
    ensure(!head.some(({ kind }) => kind === 'rank'));
    const inner = [...before, anchor, ...said].map((it, index) =>
      index === 0 ? { ...it, lead: [] } : it,
    );
    const { test, cost } = picking(subject, { clauses: inner, isDenied: false }, read, model);
    return {
      clauses: [...head, { ...noun, lead: clauses[start]?.lead ?? [] }, test, ...tail],
      cost,
    };
  }
  const claims = splitClaims(said, isOwn, subject.by.kind === 'dimension');
  const picks = claims.map((claim) =>
    claim.isOwn
      ? undefined
      : picking(subject, { ...claim, clauses: [noun, ...claim.clauses] }, read, model),
  );
  const tests = claims.flatMap((claim, index) => picks[index]?.test ?? claim.clauses);
  const cost = picks.reduce((sum, pick) => sum + (pick?.cost ?? 0), 0);
  return { clauses: [...head, anchor, ...groups, ...tests, ...tail], cost: cost + at * 0.1 };
}
