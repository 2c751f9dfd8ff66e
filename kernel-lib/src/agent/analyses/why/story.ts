import { BY_CHANCE } from '../../../analysis/index.js';
import { capitalized } from '../../../semantic/index.js';
import type { Comparison } from './comparison.js';
import { caveats, driverLine, tradeLines } from './driver-lines.js';
import type { Outcome } from './investigate.js';
import { segmentLabel } from './labels.js';
import { roughPercent, writers } from './numbers.js';
import type { Settings } from './settings.js';

export function verdictOf({ search, change, method }: Outcome) {
  if (search?.drivers.length) return 'segments';
  if (change === 0) return 'unchanged';
  if (!search) return 'unexplained';
  return search.chance > BY_CHANCE
    ? 'noise'
    : search.dimensions.length > 0 && !(search.lump && method === 'exact')
      ? 'broad'
      : 'unexplained';
}

/** The findings in words, built from the figures alone. */
export function story(
  comparison: Comparison,
  outcome: Outcome,
  direction: Settings['direction'],
): string {
  const opening = [
    headline(comparison, outcome, direction),
    perDay(comparison, outcome),
    verdict(comparison, outcome),
  ];
  const drivers = outcome.contributions.flatMap((each) =>
    each.driver ? driverLine(each, comparison, outcome) : [],
  );
  const lines = [
    opening.filter(Boolean).join(' '),
    ...drivers,
    ...tradeLines(outcome),
    caveats(outcome).join(' '),
  ];
  return lines.filter(Boolean).join('\n');
}

function headline(
  { labels, windows }: Comparison,
  outcome: Outcome,
  direction: Settings['direction'],
): string {
  const { metric, before, after, change } = outcome;
  const { level, size } = writers(outcome);
  if (change === 0)
    return `${metric.title} is the same for ${labels.after} as for ${labels.before}: ${level(after)}.`;
  const [way, other] = change > 0 ? (['up', 'down'] as const) : (['down', 'up'] as const);
  const by =
    size(change) +
    (before > 0 && after >= 0 && metric.format !== 'percent'
      ? ` (${roughPercent(change / before)})`
      : '');
  if (!windows) {
    const words = { up: 'higher', down: 'lower' };
    const denial = direction === other ? `is not ${words[other]}: it ` : '';
    return `${metric.title} ${denial}is ${by} ${words[way]} for ${labels.after}, at ${level(after)}, than for ${labels.before}, at ${level(before)}.`;
  }
  const denial = direction === other ? `did not ${other === 'up' ? 'rise' : 'fall'}: it ` : '';
  return `${metric.title} ${denial}${way === 'up' ? 'rose' : 'fell'} by ${by}, from ${level(before)} (${labels.before}) to ${level(after)} (${labels.after}).`;
}

function perDay({ lengths, form }: Comparison, { before, after, method }: Outcome): string {
  if (!lengths || lengths.before === lengths.after || form !== 'amount') return '';
  const unequal = `The periods differ in length, ${lengths.before} ${lengths.unit}s and ${lengths.after}`;
  if (method !== 'exact' || before <= 0 || after < 0) return `${unequal}.`;
  const growth = after / lengths.after / (before / lengths.before) - 1;
  const move =
    Math.abs(growth) < 5e-4
      ? 'did not change'
      : `${growth > 0 ? 'rose' : 'fell'} by ${roughPercent(growth)}`;
  const isCalendar =
    (after - before) * growth <= 0 || Math.abs(growth) < Math.abs(after / before - 1) / 4;
  return `${unequal}${isCalendar ? ', which accounts for it' : ''}: per ${lengths.unit}, it ${move}.`;
}

function verdict({ windows, lengths, form }: Comparison, outcome: Outcome): string {
  const { search, change, contributions } = outcome;
  const noun = windows ? 'change' : 'gap';
  if (!search)
    return 'This metric is not a sum, a ratio or a percentile, so it cannot be shared among segments. Ask about its parts, or about an average.';
  const allowing =
    form === 'amount' && lengths && lengths.before !== lengths.after
      ? 'Allowing for that, the'
      : 'The';
  const noise = `${allowing} ${noun} is within the usual noise (p = ${search.chance.toFixed(2)})`;
  const isNoise = search.chance > BY_CHANCE && change !== 0;
  const count = search.drivers.length;
  const lump =
    search.lump && outcome.method === 'exact'
      ? `${segmentLabel([search.lump], outcome.dimensions)} carries ${roughPercent(search.lump.share)} of the ${noun}, but is too uneven to rule out chance.`
      : undefined;
  if (count > 0) {
    const standing = count === 1 ? 'one segment stands out' : `${count} segments stand out`;
    if (isNoise) return `${noise}, but ${standing}:`;
    const explained =
      contributions.reduce(
        (total, { driver, effect }) =>
          total + (driver ? (outcome.method === 'leave-out' ? effect : driver.excess) : 0),
        0,
      ) / change;
    if (explained >= 0.5) return `${capitalized(standing)}:`;
    const isNamed = search.drivers.some(({ excess }) => excess * change > 0);
    return lump && !isNamed
      ? `${lump} Besides it, ${standing}:`
      : `Most of the ${noun} is broad, but ${standing}:`;
  }
  if (search.dimensions.length === 0)
    return `${isNoise ? `${noise}. ` : ''}There is no dimension to search.`;
  if (change === 0) return 'No segment stands out.';
  return isNoise
    ? `${noise}, and no segment stands out.`
    : (lump ?? `The ${noun} is broad: no segment stands out from the rest by more than noise.`);
}
