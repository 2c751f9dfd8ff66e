import { splitName } from '../protocol/index.js';
import type { Member } from '../semantic/index.js';
import { mentionsOf, type Grounding } from './mention.js';

export interface Unit {
  readonly name: string;
  /** What it measures, such as `time`, or a currency's code. */
  readonly of: string;
  /** In the base unit of `of`. */
  readonly size: number;
}

/** The first spelling of each is its name. */
const SIZES = {
  time: {
    'milliseconds, ms, millisecond, millis, msec': 1,
    'seconds, s, sec, secs, second': 1e3,
    'minutes, min, mins, minute': 6e4,
    'hours, hour, hrs': 36e5,
    'days, day': 864e5,
    weeks: 6048e5,
  },
  bytes: {
    'bytes, byte': 1,
    'kB, kilobyte, kilobytes': 1e3,
    'MB, megabyte, megabytes': 1e6,
    'GB, gigabyte, gigabytes': 1e9,
    'TB, terabyte, terabytes': 1e12,
    KiB: 2 ** 10,
    MiB: 2 ** 20,
    GiB: 2 ** 30,
  },
  mass: {
    'grams, gram': 1,
    'kg, kgs, kilos, kilogram, kilograms': 1e3,
    'tonnes, tonne': 1e6,
    'oz, ounces': 28.349523125,
    'lb, lbs, pounds': 453.59237,
  },
  length: {
    'mm, millimetres, millimeters': 0.001,
    'cm, centimetres, centimeters': 0.01,
    'metres, metre, meter, meters': 1,
    'km, kms, kilometre, kilometer, kilometres, kilometers': 1e3,
    inches: 0.0254,
    'feet, ft': 0.3048,
    'miles, mile': 1609.344,
  },
  speed: { 'kph, kmh, km / h': 1, mph: 1.609344, knots: 1.852 },
  USD: { 'USD, $, dollar, dollars': 1, 'cents, cent': 0.01 },
  EUR: { 'EUR, €, euro, euros': 1 },
  GBP: { 'GBP, £': 1, pence: 0.01 },
  percent: { '%, percent': 1 },
};

/** By each spelling, in lower case. */
export const UNITS: ReadonlyMap<string, Unit> = new Map(
  Object.entries(SIZES).flatMap(([of, sizes]) =>
    Object.entries<number>(sizes).flatMap(([list, size]) => {
      const [name = '', ...others] = list.split(', ');
      return [name, ...others].map((it) => [it.toLowerCase(), { name, of, size }] as const);
    }),
  ),
);

/** In a name these more often mean a minimum, a place in the calendar or a rank. */
const TWO_FACED = /^(s|min|second|minute|hour|day|mm|mile|meter|metre|ft|pounds)$/;
const SPANNED =
  /^(duration|length|delay|wait|elapsed|runtime|latency|distance|height|width|depth|altitude|elevation|weight|in)$/;
const IN_PROSE = /(?:\bin |\bunits?: |\bnumber of |\()([a-z]+)\b(?! ?(?:\/|per\b|of the\b|an? ))/g;

type Described = Pick<Member, 'name'> & Partial<Pick<Member, 'unit' | 'description' | 'currency'>>;

/** The unit that a column's values are in: as declared, or else by its name or its description. */
export function storedUnit({ name, unit, currency, description }: Described): Unit | undefined {
  if (unit) return UNITS.get(unit.toLowerCase());
  const words = splitName(name);
  if (words.includes('per')) return undefined;
  const [first = '', last = ''] = [words[0], words.at(-1)];
  const isSure = !TWO_FACED.test(last) || SPANNED.test(words.at(-2) ?? '');
  const named =
    (isSure ? UNITS.get(last) : undefined) ?? (/...s$/.test(first) ? UNITS.get(first) : undefined);
  if (currency) {
    const size = named?.size === 0.01 ? named.size : 1;
    return { name: size === 1 ? currency : (named?.name ?? ''), of: currency.toUpperCase(), size };
  }
  if (named || /\bper\b|thousand|million|hundred/i.test(description ?? '')) return named;
  const [told, rival] = new Set(
    [...(description ?? '').toLowerCase().matchAll(IN_PROSE)].flatMap(([, word = '']) =>
      TWO_FACED.test(word) && word !== 'pounds' ? [] : (UNITS.get(word)?.name ?? []),
    ),
  );
  return rival ? undefined : UNITS.get(told?.toLowerCase() ?? '');
}

/** What a number in one unit is multiplied by to be in the other. Nothing for unlike units. */
export function unitFactor(from: Omit<Unit, 'name'>, to: Omit<Unit, 'name'>): number | undefined {
  return from.of === to.of ? from.size / to.size : undefined;
}

export interface UnitUse {
  readonly stored: Unit;
  readonly asked: Unit;
  /** A stored value times this is in the unit that was asked for. */
  readonly factor: number;
  /** The number that the unit follows, as in "over 5 minutes". Absent for "in minutes". */
  readonly amount?: number;
}

/** Each unit in a question that this column could be given in, or compared with. */
export function unitsAsked(grounding: Grounding, column: Described): UnitUse[] {
  const stored = storedUnit(column);
  const numbers = mentionsOf(grounding, 'number');
  return mentionsOf(grounding, 'unit').flatMap(({ name, of, size, from, to }) => {
    const factor = stored && unitFactor(stored, { of, size });
    const isSign = !/\p{L}/u.test(grounding.words[from]?.text ?? '');
    const amount = numbers.find((it) => it.to === from || (isSign && it.from === to))?.value;
    const isWanted = /^(in|many)$/.test(grounding.words[from - 1]?.folded ?? '');
    if (!stored || factor === undefined || (amount === undefined && !isWanted)) return [];
    return [{ stored, asked: { name, of, size }, factor, ...(amount !== undefined && { amount }) }];
  });
}
