import {
  holdsCountries,
  nameWords,
  type Grounding,
  type Mention,
  type Target,
} from '../../grounding/index.js';
import {
  cubeOf,
  type Dimension,
  type MetricQuery,
  type SemanticModel,
} from '../../semantic/index.js';
import { choicesAmong } from './choices.js';
import type { Condition, Placed } from './clause.js';
import { TooAmbiguous } from './parser.js';
import { readAll } from './read-all.js';
import type { Request } from './request.js';

export interface Reading {
  readonly request: Request;
  readonly query: MetricQuery;
  readonly cost: number;
  readonly used: readonly Mention[];
  /** The date that a period or a time grain went by, where the question named none. */
  readonly time?: Dimension;
  /** The conditions of a percentage's part. */
  readonly part?: readonly Condition[];
}

/** Reads some of a question's clauses as if they were all of it. */
export type Read = (clauses: readonly Placed[]) => Omit<Reading, 'used'>[];

export type Resolution =
  | { readonly kind: 'resolved'; readonly reading: Reading }
  | { readonly kind: 'ambiguous'; readonly about: string; readonly choices: readonly string[] }
  | { readonly kind: 'unresolved' };

const TIE = 0.05;
const CONTEST = 3;

/** Reads a question by rule. It answers only when every word has its place, and in one way. */
export function resolve(grounding: Grounding, model: SemanticModel, earlier?: Request): Resolution {
  let readings;
  try {
    readings = readAll(grounding, model, earlier);
  } catch (error) {
    if (error instanceof TooAmbiguous) return { kind: 'unresolved' };
    throw error;
  }
  const cheapest = Math.min(...readings.map(({ cost }) => cost));
  const cheap = readings.filter(({ cost }) => cost < cheapest + TIE);
  const tied = [...cheap, ...readings.filter((other) => cheap.some((one) => contests(other, one)))];
  const best = [
    ...new Map(tied.map((reading) => [JSON.stringify(reading.query), reading])).values(),
  ];
  const [reading] = best;
  if (!reading) return { kind: 'unresolved' };
  if (best.length === 1) return { kind: 'resolved', reading };
  const choices = choicesAmong(best, grounding, model);
  return choices ? { kind: 'ambiguous', ...choices } : { kind: 'unresolved' };
}

/**
 * A value that two unlike columns hold, as a band is both an artist and a composer, is ambiguous
 * however near either is. Of "country" and "billing country", the nearer is meant.
 */
function contests(other: Reading, best: Reading): boolean {
  const bare = ({ request, part = [] }: Reading) =>
    [...request.conditions, ...part]
      .flatMap((condition) => [condition, ...(condition.inner?.conditions ?? [])])
      .filter(({ named }) => !named)
      .map(({ target }) => target);
  const [ours, theirs] = [bare(best), bare(other)];
  const isCountry = (it: Target) =>
    holdsCountries(it) || nameWords(cubeOf(it)).join() === 'country';
  const sameSense = (a: Target, b: Target) =>
    (nameWords(a.name).at(-1) === nameWords(b.name).at(-1) &&
      !/^(name|title)$/.test(nameWords(a.name).at(-1) ?? '')) ||
    (isCountry(a) && isCountry(b));
  const figures = ({ query }: Reading) =>
    JSON.stringify([
      query.measures.map(({ member, aggregate }) => [member, aggregate]),
      query.dimensions,
    ]);
  return (
    ours.length === theirs.length &&
    figures(other) === figures(best) &&
    other.cost < best.cost + CONTEST &&
    ours.some(
      (target, at) =>
        theirs[at] &&
        theirs[at] !== target &&
        cubeOf(theirs[at]) !== cubeOf(target) &&
        !sameSense(target, theirs[at]),
    )
  );
}
