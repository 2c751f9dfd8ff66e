import { GRAINS, stepBack, stepBackIn } from '../../grounding/index.js';
import type { Calculation, Grain } from '../../semantic/index.js';
import type { Change } from './clause.js';
import { ensure, type Draft } from './draft.js';
import type { Request } from './request.js';

/** Shares, changes and running totals of the one measure, with the time grain that they need. */
export function calculate(request: Request, draft: Draft, measures: number): Calculation[] {
  const changes = [...request.changes, ...comparison(request)];
  ensure(changes.length === 0 || measures === 1);
  return changes.map((change) => {
    const grain = draft.dimensions.find((dimension) => dimension.grain)?.grain;
    switch (change.kind) {
      case 'share': {
        // With groups filtered out, the total could be either one.
        const isGrouped = (member: string) =>
          draft.dimensions.some((each) => each.member === member);
        ensure(
          draft.dimensions.length > 0 &&
            !request.conditions.some(({ filter }) => isGrouped(filter.member)),
        );
        break;
      }
      case 'running':
        ensure(grain);
        break;
      case 'rolling':
        if (grain) ensure(grain === change.grain);
        else draft.groupBy({ grain: change.grain });
        return { kind: 'rolling', periods: change.periods, measure: 0 };
      case 'previous':
        if (!grain && !spansAtMostOne(change.offset, request))
          draft.groupBy({ grain: change.offset });
    }
    return { ...change, measure: 0 };
  });
}

function spansAtMostOne(grain: Grain, { period }: Request): boolean {
  const from = period?.range.from;
  const end = period && stepBack(period.range, grain).before;
  return from !== undefined && end !== undefined && end <= from;
}

/** "2026 against 2025" and "last month against the previous month" both take one step back. */
function comparison({ period, against }: Request): Change[] {
  if (!against) return [];
  const lands = (grain: Grain) => {
    const earlier = period && stepBack(period.range, grain);
    return earlier?.from === against.range.from && earlier?.before === against.range.before;
  };
  const offset = stepBackIn(against.range.phrase) ?? GRAINS.slice(1).find(lands);
  ensure(offset);
  return [{ kind: 'previous', offset }];
}
