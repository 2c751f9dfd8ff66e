import { stepBack, stepBackIn, type DateRange } from '../../grounding/index.js';
import { findCube, type MetricQuery, type SemanticModel } from '../../semantic/index.js';
import { dimensionAt } from '../resolver/draft.js';
import { restrictTo } from '../resolver/period-filters.js';
import { canonical } from './checksum.js';
import { isSameRange, type Move } from './ranges.js';

/** The plan for other dates, unless a period that moved has no certain place in it. */
export function movePlan(
  plan: MetricQuery,
  all: readonly Move[],
  model: SemanticModel,
): MetricQuery | undefined {
  const offsets = (plan.calculations ?? []).flatMap((each) =>
    each.kind === 'previous' ? [each.offset] : [],
  );
  // In "March against the previous month", the offset already says it all.
  const moves = all.filter(
    ({ old }, at) => at === 0 || offsets.length === 0 || !stepBackIn(old.phrase),
  );
  const held = moves.filter(({ old }) => holdsRange(plan, old, model));
  const isStillCompared = ({ old, now }: Move) => {
    const steps = held.flatMap((main) => offsets.map((offset) => ({ main, offset })));
    const step = steps.find(({ main, offset }) => isSameRange(stepBack(main.old, offset), old));
    return step ? isSameRange(stepBack(step.main.now, step.offset), now) : isSameRange(old, now);
  };
  const partWays = held.some((one) =>
    held.some((other) => isSameRange(one.old, other.old) && !isSameRange(one.now, other.now)),
  );
  if (partWays || !moves.every((move) => held.includes(move) || isStillCompared(move)))
    return undefined;

  return withMoves(plan, held, model);
}

function withMoves(
  plan: MetricQuery,
  held: readonly Move[],
  model: SemanticModel,
): MetricQuery | undefined {
  const inner = plan.filters?.map(({ query }) => query && withMoves(query, held, model));
  if (plan.filters?.some(({ query }, at) => query && !inner?.[at])) return undefined;
  let filters = plan.filters?.map((one, at) => (one.query ? { ...one, query: inner?.[at] } : one));
  for (const { old, now } of held) {
    const parts = partFilters({ ...plan, filters }, old, model);
    if (!parts) continue;
    const fresh = restrictTo(now, parts.on, parts.cube)?.filters;
    if (!fresh) return undefined;
    filters = filters?.flatMap((filter, at) =>
      at === parts.places[0] ? fresh : parts.places.includes(at) ? [] : [filter],
    );
  }
  const periods = plan.periods?.map((period) => {
    const { from, before } = held.find(({ old }) => isSameRange(old, period))?.now ?? period;
    return { member: period.member, from, before };
  });
  return { ...plan, filters, periods };
}

export function holdsRange(plan: MetricQuery, range: DateRange, model: SemanticModel): boolean {
  const isPeriod = plan.periods?.some((period) => isSameRange(period, range)) ?? false;
  const isInner = plan.filters?.some(({ query }) => query && holdsRange(query, range, model));
  return isPeriod || isInner === true || partFilters(plan, range, model) !== undefined;
}

/** Where a plan spells the period as filters on columns of year, month and day numbers. */
function partFilters({ filters = [] }: MetricQuery, range: DateRange, model: SemanticModel) {
  const keys = filters.map(canonical);
  for (const { member } of filters) {
    const on = dimensionAt(model, member);
    const cube = on && findCube(model, on.cube);
    const places =
      on && restrictTo(range, on, cube)?.filters?.map((part) => keys.indexOf(canonical(part)));
    if (on && places && !places.includes(-1)) return { on, cube, places };
  }
  return undefined;
}
