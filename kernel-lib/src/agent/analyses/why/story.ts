import { BY_CHANCE } from '../../../analysis/index.js';
import { counted } from '../../../semantic/index.js';
import type { Comparison } from './comparison.js';
import { caveats, driverLine, tradeLines } from './driver-lines.js';
import { finding } from './finding-line.js';
import type { Outcome } from './investigate.js';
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

/** The findings in words, built from the figures alone: what moved, where, and then the details. */
export function story(
  comparison: Comparison,
  outcome: Outcome,
  direction: Settings['direction'],
): string {
  const days = perDay(comparison, outcome);
  const found = finding(comparison, outcome);
  const drivers = outcome.contributions.flatMap((each) =>
    each.driver ? driverLine(each, comparison, outcome) : [],
  );
  const lines = [
    headline(comparison, outcome, direction),
    ...(days?.isCause ? [days.text, found] : [found]),
    ...drivers,
    ...tradeLines(outcome),
    [...(days && !days.isCause ? [days.text] : []), ...caveats(outcome)].join(' '),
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
  return `${metric.title} ${denial}${way === 'up' ? 'rose' : 'fell'} by ${by}, from ${level(before)} to ${level(after)}: ${labels.after} against ${labels.before}.`;
}

function perDay({ lengths, form }: Comparison, { before, after, method }: Outcome) {
  if (!lengths || lengths.before === lengths.after || form !== 'amount') return undefined;
  const spans = `${counted(lengths.after, lengths.unit)} against ${lengths.before}`;
  const unequal = `The periods differ in length, ${spans}`;
  if (method !== 'exact' || before <= 0 || after < 0) return { text: `${unequal}.` };
  const growth = after / lengths.after / (before / lengths.before) - 1;
  const move =
    Math.abs(growth) < 5e-4
      ? 'did not change'
      : `${growth > 0 ? 'rose' : 'fell'} by ${roughPercent(growth)}`;
  const isCause =
    (after - before) * growth <= 0 || Math.abs(growth) < Math.abs(after / before - 1) / 4;
  const opening = isCause ? `The calendar accounts for it, with ${spans}` : unequal;
  return { isCause, text: `${opening}: per ${lengths.unit}, it ${move}.` };
}
