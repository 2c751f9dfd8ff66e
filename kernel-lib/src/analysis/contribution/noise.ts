import { mean } from '../arithmetic.js';
import { studentTail } from '../significance.js';
import type { Moments, Sides } from './moments.js';

/** One date's rows on one side. A `context` day is compared with nothing, and only shows noise. */
export interface Day {
  readonly side: keyof Sides | 'context';
  readonly whole: Moments;
  /** Of each segment that was asked about. */
  readonly parts: readonly Moments[];
}

/** How many times the variance of independent rows the days show, and how well that is known. */
interface Noise {
  readonly dispersion: number;
  readonly freedom: number;
}

export interface NoiseRules {
  /** The least dispersion. Below 1 suits only a table with a row for every segment and date. */
  readonly least: number;
  /** The share of days whose weekday has no match on the other side. 1 where that is unknown. */
  readonly strayDays: number;
}

const ENOUGH_PAIRS = 20;
const FEWEST_PAIRS = 3;

function pairsOf(days: readonly Day[], lag: number): Sides<Day>[] {
  const within = (side: Day['side']) =>
    days
      .filter((day) => day.side === side)
      .flatMap((before, at, all) => {
        const after = all[at + lag];
        return after ? [{ before, after }] : [];
      });
  return [...within('context'), ...within('before'), ...within('after')];
}

/**
 * Runs the same test between neighbouring days, where nothing is to be found: the mean of its
 * squares is the dispersion. Successive differences (von Neumann, 1941) are little moved by a trend
 * or a step. `days` are in order of date.
 */
export function noiseOf(
  days: readonly Day[],
  pick: (day: Day) => Moments,
  zOf: (pair: Sides<Day>) => number,
  { least, strayDays }: NoiseRules,
): Noise {
  const measure = (lag: number) => {
    const all = pairsOf(days, lag).filter(
      ({ before, after }) => pick(before).rows + pick(after).rows > 0,
    );
    // The change itself is no evidence of noise, where there is other evidence.
    const calm = all.filter(({ after }) => after.side !== 'after');
    const pairs = calm.length >= ENOUGH_PAIRS ? calm : all;
    return { pairs, seen: mean(pairs.map((pair) => zOf(pair) ** 2)) };
  };
  const [daily, weekly] = [measure(1), measure(7)];
  const followsWeekdays =
    strayDays < 0.5 && weekly.pairs.length >= 14 && weekly.seen < daily.seen / 2;
  const { pairs, seen: measured } = followsWeekdays ? weekly : daily;
  // A weekly rhythm cancels between the sides, but for the stray days.
  const seen = measured + 2 * strayDays * (daily.seen - measured);
  if (pairs.length < FEWEST_PAIRS) return { dispersion: Math.max(1, least), freedom: Infinity };

  // Where rows come on schedule and not by chance, their number adds nothing to the noise.
  const jitter = pairs.map(({ before, after }) => {
    const [one, other] = [pick(before).rows, pick(after).rows];
    return (one - other) ** 2 / (one + other);
  });
  const floor = mean(jitter) < 0.2 ? Math.min(1, 1.5 * seen) : 1;
  // Neighbouring differences share a day, and so tell two thirds as much.
  const own = Math.max(10, (2 * pairs.length) / 3);
  // Where the days agree with independent rows, the rows' own spread is evidence too.
  const freedom = floor === 1 && seen < 1.25 ? 2 * own : own;
  return { dispersion: Math.max(seen, floor, least, 1e-12), freedom };
}

/** That noise alone gives a contrast of so many standard errors. */
export function chanceOf(z: number, { dispersion, freedom }: Noise): number {
  return studentTail(z / Math.sqrt(dispersion), 2 * Math.floor(Math.min(freedom, 400) / 2));
}
