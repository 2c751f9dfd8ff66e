import { lumpAmong, type Lump } from './lump.js';
import { changeOf, NOTHING, pooled, restOf, type Sides } from './moments.js';
import type { Day } from './noise.js';
import { refine, remembered } from './refine.js';
import { byDimension, keyOf, suspectsAmong } from './suspects.js';
import type { Segment, Slice, Suspect, Trait } from './suspects.js';
import { tellingSlices } from './telling-dimensions.js';
import { tradesAmong, type Trade } from './trades.js';
import { strongest, tryAll } from './trial.js';
import { testChange, type Rules } from './whole-change.js';

/** The data, as the search asks for it. Rows of the segments in `without` are left out. */
export interface Evidence {
  slices(
    dimensions: readonly number[],
    within: Segment,
    without: readonly Segment[],
  ): Promise<Slice[]>;
  /** In order of date, with a part for each of `segments`. */
  days(segments: readonly Segment[], without: readonly Segment[]): Promise<Day[]>;
}

export interface Driver extends Suspect {
  /** That noise alone makes any searched segment stand out as far. */
  readonly chance: number;
  /** Traits that all of its rows have besides, as a store's rows are all of one region. */
  readonly implied: readonly Trait[];
}

export interface Search {
  /** In the order found. A row that two of them share belongs to the first. */
  readonly drivers: readonly Driver[];
  /** That noise alone moves the whole as far. */
  readonly chance: number;
  readonly dimensions: readonly number[];
  /** These cancel out, and are no suspects. */
  readonly trades: readonly Trade[];
  readonly lump?: Lump;
  /** The single segments and pairs that the tests allow for. */
  readonly segmentCount: number;
}

const MOST_DRIVERS = 4;
const MOST_SINGLES = 5;
/** What earns another round, in squared standard errors. */
const PROMISING = 12;

/**
 * Finds the segment that is least like the rest, sets its rows aside, and looks again. Segments are
 * ranked as if rows were independent; the best are then tested against their own daily noise.
 */
export async function findDrivers(
  evidence: Evidence,
  totals: Sides,
  searched: readonly number[],
  rules: Rules,
  change = changeOf(totals, rules.form),
): Promise<Search> {
  let whole = totals;
  let slices = tellingSlices(
    searched.length > 0 ? await evidence.slices(searched, [], []) : [],
    whole,
    rules.form,
  );
  const groups = byDimension(slices);
  const dimensions = groups.flatMap(([first]) => first?.dimension ?? []);
  const singles = slices.length;
  const pairs = (singles ** 2 - groups.reduce((total, { length }) => total + length ** 2, 0)) / 2;
  // Bonferroni's correction, with half of the false alarms for single segments and half for pairs.
  const tries = ({ length }: Segment) => (length > 1 ? pairs : singles) * 2;
  const trades = rules.form === 'amount' ? tradesAmong(slices, whole) : [];
  const mayBeWhole = rules.form === 'amount' && !rules.isNovel;
  const cleared = [...trades.flat(), ...slices.filter((one) => mayBeWhole && isWhole(one, whole))];
  const open = slices.filter((slice) => !cleared.includes(slice));
  const lump = rules.form === 'amount' ? lumpAmong(open, whole) : undefined;

  const drivers: Driver[] = [];
  let [chance, calmest] = [1, 0];
  while (drivers.length < MOST_DRIVERS) {
    // When many segments differ, which of them are the rest is a choice: those that explain come first.
    const scene = { ...rules, whole, change, cleared, contrary: drivers.length > 0 ? 0.25 : 1 };
    const without = drivers.map(({ segment }) => segment);
    const inside = remembered((segment) => evidence.slices(dimensions, segment, without));
    const leads = suspectsAmong(slices, [], scene).slice(0, MOST_SINGLES);
    if (drivers.length > 0 && !leads.some((lead) => lead.z ** 2 > PROMISING * calmest)) break;
    const suspects = [
      ...leads,
      ...(dimensions.length > 1 ? await refine(leads, inside, scene) : []),
    ];
    const days = await evidence.days(
      suspects.map(({ segment }) => segment),
      without,
    );
    if (drivers.length === 0) ({ chance } = testChange(days, rules));

    const tried = tryAll(suspects, days, tries, rules);
    const best = strongest(tried);
    if (!best) break;
    calmest = Math.min(...tried.map(({ dispersion }) => dispersion));
    const taken = await inside(best.segment);
    const own = takenRows(taken, best.segment);
    if (!own) break;
    drivers.push({ ...best, implied: impliedBy(taken, best.segment, slices, whole) });
    whole = restOf(whole, own);
    const byKey = new Map(taken.map((slice) => [keyOf([slice]), slice]));
    const none = { before: NOTHING, after: NOTHING };
    slices = slices.map((slice) => ({
      ...slice,
      ...restOf(slice, byKey.get(keyOf([slice])) ?? none),
    }));
  }
  return { drivers, chance, dimensions, trades, lump, segmentCount: singles + pairs };
}

/** With all the rows of one side and a fifth of the other, a value is the whole by another name. */
function isWhole({ before, after }: Slice, whole: Sides): boolean {
  const shares = [before.rows / whole.before.rows, after.rows / whole.after.rows];
  return Math.max(...shares) >= 1 && Math.min(...shares) >= 0.2;
}

function takenRows(taken: readonly Slice[], [first]: Segment): Sides | undefined {
  return taken.find(({ dimension }) => dimension === first?.dimension);
}

/** Leaves out what most rows have anyway, and a second column that holds the same value. */
function impliedBy(
  taken: readonly Slice[],
  segment: Segment,
  all: readonly Slice[],
  whole: Sides,
): Trait[] {
  const isRare = (trait: Trait) =>
    all.some(
      (slice) => keyOf([slice]) === keyOf([trait]) && pooled(slice).rows < 0.6 * pooled(whole).rows,
    );
  const traits = byDimension(taken).flatMap((group) => (group.length === 1 ? group : []));
  return traits
    .filter((trait, at) =>
      [...segment, ...traits.slice(0, at)].every(({ value }) => value !== trait.value),
    )
    .filter(isRare)
    .map(({ dimension, value }) => ({ dimension, value }));
}
