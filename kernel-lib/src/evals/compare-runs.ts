import type { Outcome, Scored } from './question.js';
import { flipChance } from './statistics.js';
import { isCounted, summarise, type Summary } from './summarise.js';

interface Flip {
  readonly id: string;
  readonly question: string;
  readonly before: Outcome;
  readonly after: Outcome;
}

/** Two runs, on the questions that both scored. */
export interface Comparison {
  readonly before: Summary;
  readonly after: Summary;
  /** Questions that became right, and that ceased to be. */
  readonly gained: number;
  readonly lost: number;
  /** The chance of so uneven a split if neither run is better. */
  readonly p: number;
  readonly flips: readonly Flip[];
  /** Questions that only one of the two scored, or that were worded differently. */
  readonly unpaired: number;
}

export function compareRuns(before: readonly Scored[], after: readonly Scored[]): Comparison {
  const earlier = new Map(before.filter(isCounted).map((each) => [each.id, each]));
  const pairs = after.filter(isCounted).flatMap((now) => {
    const then = earlier.get(now.id);
    return then?.question === now.question ? [{ then, now }] : [];
  });
  const flips = pairs
    .filter(({ then, now }) => then.outcome !== now.outcome)
    .map(({ then, now: { id, question, outcome } }) => ({
      id,
      question,
      before: then.outcome,
      after: outcome,
    }));
  const gained = flips.filter((flip) => flip.after === 'right').length;
  const lost = flips.filter((flip) => flip.before === 'right').length;
  return {
    before: summarise(pairs.map(({ then }) => then)),
    after: summarise(pairs.map(({ now }) => now)),
    gained,
    lost,
    p: flipChance(gained, lost),
    flips,
    unpaired: new Set([...before, ...after].map(({ id }) => id)).size - pairs.length,
  };
}
