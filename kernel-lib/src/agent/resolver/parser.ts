import { isKind, type Meaning, type Mention } from '../../grounding/index.js';

/** One way to read the words from some position on. Of several, the cheapest is preferred. */
export interface Parse<Value> {
  readonly value: Value;
  readonly next: number;
  readonly cost: number;
  readonly used: readonly Said[];
}

/** A mention with its words, in lower case. */
export type Said<Kind extends Meaning['kind'] = Meaning['kind']> = Mention<Kind> & {
  readonly said: string;
  readonly plural: boolean;
};

/** The mentions that start at each word. */
export type Lattice = readonly (readonly Said[])[];

/** Gives every reading, as a list of successes (Wadler, "How to replace failure by a list of successes"). */
export type Parser<Value> = (lattice: Lattice, at: number) => Parse<Value>[];

type Values<Parsers> = {
  [At in keyof Parsers]: Parsers[At] extends Parser<infer Value> ? Value : never;
};

const MOST_REPEATS = 12;
const MOST_PARSES = 2000;

/** Thrown when a question can be read in too many ways to weigh them all. */
export class TooAmbiguous extends Error {}

export function word<Kind extends Meaning['kind']>(...kinds: Kind[]): Parser<Said<Kind>> {
  return (lattice, at) =>
    (lattice[at] ?? [])
      .filter((mention): mention is Said & Said<Kind> => isKind(mention, ...kinds))
      .map((value) => ({ value, next: value.to, cost: 0, used: [value] }));
}

export function sequence<const Parsers extends readonly Parser<unknown>[]>(
  ...parsers: Parsers
): Parser<Values<Parsers>> {
  return (lattice, at) =>
    parsers.reduce<Parse<unknown[]>[]>(
      (sofar, parser) => extend(sofar, parser, lattice),
      [{ value: [], next: at, cost: 0, used: [] }],
    ) as Parse<Values<Parsers>>[];
}

export function either<Value>(...parsers: Parser<Value>[]): Parser<Value> {
  return (lattice, at) => parsers.flatMap((parser) => parser(lattice, at));
}

export function optional<Value>(parser: Parser<Value>): Parser<Value | undefined> {
  return (lattice, at) => [
    { value: undefined, next: at, cost: 0, used: [] },
    ...parser(lattice, at),
  ];
}

export function many<Value>(parser: Parser<Value>): Parser<Value[]> {
  return (lattice, at) => {
    let round: Parse<Value[]>[] = [{ value: [], next: at, cost: 0, used: [] }];
    const all = [...round];
    for (let count = 0; count < MOST_REPEATS && round.length > 0; count++) {
      round = extend(round, parser, lattice);
      all.push(...round);
    }
    return all;
  };
}

/** Gives a reading its meaning, or with `undefined` rejects it. */
export function read<From, To>(
  parser: Parser<From>,
  meaning: (value: From) => To | undefined,
): Parser<To> {
  return (lattice, at) =>
    parser(lattice, at).flatMap((parse) => {
      const value = meaning(parse.value);
      return value === undefined ? [] : [{ ...parse, value }];
    });
}

export function costing<Value>(
  parser: Parser<Value>,
  cost: (value: Value) => number,
): Parser<Value> {
  return (lattice, at) =>
    parser(lattice, at).map((parse) => ({ ...parse, cost: parse.cost + cost(parse.value) }));
}

/** Tells whether a reading's last word is in the plural. */
export function withPlurality<Value>(
  parser: Parser<Value>,
): Parser<{ value: Value; plural: boolean }> {
  return (lattice, at) =>
    parser(lattice, at).map((parse) => ({
      ...parse,
      value: { value: parse.value, plural: parse.used.at(-1)?.plural ?? false },
    }));
}

export function memoised<Value>(parser: Parser<Value>): Parser<Value> {
  const known = new Map<number, Parse<Value>[]>();
  return (lattice, at) => {
    const parses = known.get(at) ?? parser(lattice, at);
    known.set(at, parses);
    return parses;
  };
}

export function extend<Value>(
  sofar: readonly Parse<Value[]>[],
  parser: Parser<Value>,
  lattice: Lattice,
): Parse<Value[]>[] {
  const longer = sofar.flatMap((left) =>
    parser(lattice, left.next).map((right) => ({
      value: [...left.value, right.value],
      next: right.next,
      cost: left.cost + right.cost,
      used: [...left.used, ...right.used],
    })),
  );
  if (longer.length > MOST_PARSES) throw new TooAmbiguous();
  return longer;
}
