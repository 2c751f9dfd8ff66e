import { groupBy } from '../../protocol/index.js';
import { amountContrast, volumeContrast, type Contrast } from './amount-contrast.js';
import { pooled, type Sides } from './moments.js';
import { mixContrast, rateContrast } from './ratio-contrast.js';
import type { Rules } from './whole-change.js';

export interface Trait {
  /** Its place among the dimensions that are searched. */
  readonly dimension: number;
  readonly value: string | null;
}

/** The rows that have every one of these traits. */
export type Segment = readonly Trait[];

export const keyOf = (segment: Segment) =>
  segment
    .map(({ dimension, value }) => JSON.stringify([dimension, value]))
    .sort()
    .join();

/** The rows of one value of one dimension. */
export interface Slice extends Trait, Sides {}

export const CONTRASTS = {
  amount: amountContrast,
  volume: volumeContrast,
  rate: rateContrast,
  mix: mixContrast,
};

export interface Suspect extends Contrast {
  readonly segment: Segment;
  readonly effect: keyof typeof CONTRASTS;
  /** Counts in its rank, and not in its test. */
  readonly favour: number;
}

export interface Scene extends Rules {
  /** The rows that no driver has taken yet. */
  readonly whole: Sides;
  /** The change that is to be explained. */
  readonly change: number;
  /** The favour of a segment that goes against the change. */
  readonly contrary: number;
  /** No segment with one of these is named. */
  readonly cleared: readonly Trait[];
}

/** Of the whole change: a segment that is further than this from its fair share is worth naming. */
const LEAST_EXCESS = 0.08;

export function byDimension(slices: readonly Slice[]): Slice[][] {
  const filled = slices.filter((slice) => pooled(slice).rows > 0);
  const groups = groupBy(filled, ({ dimension }) => dimension);
  return [...groups].sort(([a], [b]) => a - b).map(([, group]) => group);
}

/** Equal for two names of the same rows, whatever order they were added in. */
export const strength = ({ z, favour }: Suspect) => Number((favour * z ** 2).toPrecision(8));
export const strongestFirst = (a: Suspect, b: Suspect) => strength(b) - strength(a);

/** How far an amount moved, as a factor either way. Nothing for a ratio, or values of both signs. */
function ownMove({ before, after }: Sides, { form, exposure }: Scene): number | undefined {
  const isPlain = form === 'amount' && before.sum + after.sum > 0.999 * (before.mass + after.mass);
  return isPlain ? Math.abs(Math.log(after.sum / before.sum / exposure)) : undefined;
}

/** The strongest suspect of each dimension, strongest first. `slices` lie inside `parent`. */
export function suspectsAmong(slices: readonly Slice[], parent: Segment, scene: Scene): Suspect[] {
  const { form, whole, change } = scene;
  const material = LEAST_EXCESS * Math.abs(change);
  const effects = form === 'amount' ? (['amount', 'volume'] as const) : (['rate', 'mix'] as const);
  const moved = form === 'amount' ? change - (scene.exposure - 1) * whole.before.sum : change;
  const best = byDimension(slices).flatMap((group) => {
    if (group.length < 2) return [];
    // Of two halves, each is as far from the other. Meant is the one that grew or shrank the more,
    // or where that says nothing, the one that went the whole's way.
    const [one, other] = group.map((slice) => ownMove(slice, scene));
    const steadier =
      one === undefined || other === undefined ? undefined : group[Number(one > other)];
    const isMirror = ({ effect, excess, segment }: Suspect) =>
      parent.length === 0 &&
      group.length === 2 &&
      effect !== 'mix' &&
      (steadier ? steadier.value === segment[0]?.value : excess * moved < 0);
    return group
      .filter((slice) => !scene.cleared.some((trait) => keyOf([trait]) === keyOf([slice])))
      .toSorted((a, b) => b.after.base / (b.before.base || 1) - a.after.base / (a.before.base || 1))
      .flatMap(({ dimension, value, ...part }) =>
        effects.map((effect) => ({
          ...CONTRASTS[effect](part, whole),
          ...{ effect, segment: [...parent, { dimension, value }] },
        })),
      )
      .map((each) => ({ ...each, favour: each.excess * change < 0 ? scene.contrary : 1 }))
      .filter((each) => each.z !== 0 && Math.abs(each.excess) >= material && !isMirror(each))
      .sort(strongestFirst)
      .slice(0, 1);
  });
  return best
    .sort(strongestFirst)
    .filter((each, at) => at === 0 || strength(each) !== strength(best[at - 1] ?? each));
}
