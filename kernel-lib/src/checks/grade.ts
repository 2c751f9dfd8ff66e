import { countsFailures, type Check } from './define/check.js';
import { fixedAmounts, type Amount, type Limit } from './define/limits.js';
import type { Measurement, Point, Series } from './measure/measurement.js';
import type { CheckState, CheckUnit } from './run.js';

export const LEAST_HISTORY = 3;
/** Among dozens of groups, one strays by three standard errors often enough to cry wolf. */
const STANDARD_ERRORS = 4;

export interface Grade {
  readonly label?: string;
  readonly state: CheckState;
  readonly point: Point;
  readonly observed: number;
  readonly usual?: number;
  /** The value in each window, the current one first. */
  readonly values: readonly (number | null)[];
  /** True when a change has lasted so long that only the oldest windows show it. They give `usual`. */
  readonly isSettled: boolean;
  /** Orders the grades of one state: the larger, the worse. */
  readonly distance: number;
}

export function unitOf({ written, limits, history, by }: Check, { unit }: Measurement): CheckUnit {
  if (!countsFailures(written.kind)) return unit;
  const amounts = fixedAmounts(limits);
  const isShare = amounts.some(({ form }) => form === 'share');
  return isShare || (history > 0 && (by.length > 0 || amounts.length === 0)) ? 'share' : 'rows';
}

/** Holds a series against the limits. Nothing, if it has too few rows to be judged. */
export function grade(check: Check, measurement: Measurement, series: Series): Grade | undefined {
  const { isTotal } = measurement;
  const unit = unitOf(check, measurement);
  const counts = countsFailures(check.written.kind);
  const valueOf = ({ rows, value }: Point) => {
    if (rows === 0) return isTotal ? 0 : null;
    return value !== null && counts && unit === 'share' ? value / rows : value;
  };
  // Windows from before the data began say nothing of what is usual.
  const known = series.points.slice(0, series.points.findLastIndex(({ rows }) => rows > 0) + 1);
  const values = series.points.map((point, at) => (at && !known[at] ? null : valueOf(point)));
  const [point, observed = null] = [series.points[0], values[0]];
  if (!point || observed === null) return undefined;

  const median = usualOf(values.slice(1));
  // A group that has vanished has no rows, and matters all the more.
  const usualRows = isTotal ? (usualOf(known.slice(1).map(({ rows }) => rows)) ?? 0) : 0;
  const isGroup = series.label !== undefined;
  if ((isGroup || check.minRows > 1) && Math.max(point.rows, usualRows) < check.minRows)
    return undefined;

  const changeFrom = (base = observed, value = observed) =>
    base === value || (isGroup && unit === 'share' && couldBeChance(value, base, point.rows))
      ? 0
      : (value - base) / Math.abs(base);
  const held = ({ form }: Amount) =>
    counts ? (point.value ?? 0) / (form === 'share' ? point.rows : 1) : observed;
  const trips = ({ above, below, rise, fall }: Limit = {}, change = changeFrom(median)) =>
    (above !== undefined && held(above) > above.value) ||
    (below !== undefined && held(below) < below.value) ||
    (rise !== undefined && change > rise.value) ||
    (fall !== undefined && -change > fall.value);
  const { red, amber } = check.limits;
  const passed = trips(red) ? 'red' : trips(amber) ? 'amber' : 'green';
  const earlier = values.slice(1).filter((value) => value !== null);
  const atFirst = usualOf(earlier.slice(-LEAST_HISTORY));
  const isSettled =
    passed === 'green' &&
    [observed, usualOf(earlier.slice(0, LEAST_HISTORY))].every((value) =>
      trips(amber ?? red, changeFrom(atFirst, value)),
    );
  const state = isSettled ? 'amber' : passed;
  const usual = isSettled ? atFirst : median;
  const excess = usual === undefined ? 0 : observed - usual;
  const { above, below } = { ...red, ...amber };
  const beyond = Math.max(
    above ? held(above) - above.value : -Infinity,
    below ? below.value - held(below) : -Infinity,
  );
  // Weighed by rows, so that the group that matters most comes first, and not the smallest.
  const weight = isTotal ? 1 : Math.sqrt(point.rows);
  const distance = usual === undefined ? beyond : Math.abs(excess) * weight;
  return { label: series.label, state, point, observed, usual, values, distance, isSettled };
}

/** On the arcsine scale, where a share's standard error is the same for rare events as for common. */
function couldBeChance(share: number, usual: number, rows: number): boolean {
  const angle = (value: number) => 2 * Math.asin(Math.sqrt(value));
  // A percentage that is no share of rows, such as a margin, may give NaN, and is then not excused.
  return Math.abs(angle(share) - angle(usual)) * Math.sqrt(rows) < STANDARD_ERRORS;
}

/** The median, so that a fault that has lasted a few windows does not become what is usual. */
export function usualOf(values: readonly (number | null)[]): number | undefined {
  const sorted = values.filter((value) => value !== null).sort((a, b) => a - b);
  if (sorted.length < LEAST_HISTORY) return undefined;
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? 0) + (sorted[Math.ceil(middle)] ?? 0)) / 2;
}
