import type { Comparison } from './comparison.js';
import type { Contribution, Outcome } from './investigate.js';
import { segmentLabel } from './labels.js';
import { writers } from './numbers.js';

export function driverLine(
  { label, before, after, effect, rate, mix, driver }: Contribution,
  { windows, labels }: Comparison,
  outcome: Outcome,
): string {
  const { level, signed } = writers(outcome);
  const implied = driver?.implied.filter(({ value }) => value !== null).slice(0, 2) ?? [];
  const where =
    implied.length > 0 ? ` (all with ${segmentLabel(implied, outcome.dimensions)})` : '';
  const isAmount = driver?.effect === 'amount' || driver?.effect === 'volume';
  const move = !windows
    ? `has ${level(after)} for ${labels.after} and ${level(before)} for ${labels.before}`
    : before === null || (isAmount && before === 0)
      ? `is new, at ${level(after)}`
      : after === null || (isAmount && after === 0)
        ? `is gone, from ${level(before)}`
        : `went from ${level(before)} to ${level(after)}`;
  const heldBack = driver?.effect === 'rate' && driver.excess * outcome.change < 0;
  const detail =
    rate !== undefined && mix !== undefined
      ? `: ${signed(rate)} from its own rate, ${signed(mix)} from its weight in the mix${heldBack ? '. It held back, compared with the rest' : ''}`
      : isAmount && outcome.before !== 0
        ? `, against ${signed(effect - driver.excess)} had it moved like the rest`
        : '';
  return `${label}${where} ${move}. That contributes ${signed(effect)}${detail}.`;
}

export function tradeLines({ search, dimensions }: Outcome): string[] {
  return (search?.trades ?? []).map((trade) => {
    const [from, to] = trade.map((trait) => segmentLabel([trait], dimensions));
    return `What ${from ?? ''} lost, ${to ?? ''} gained. That cancels out, as when rows change their label.`;
  });
}

export function caveats({ method, search }: Outcome): string[] {
  const segments = search?.drivers.map(({ segment }) => segment) ?? [];
  if (segments.length === 0) return [];
  const mayOverlap = segments.some((one, at) =>
    segments
      .slice(0, at)
      .some(
        (other) =>
          !one.some((a) => other.some((b) => a.dimension === b.dimension && a.value !== b.value)),
      ),
  );
  return [
    ...(mayOverlap
      ? ['A row that is in two of these segments counts only in the one that stands out more.']
      : []),
    ...(method === 'apportioned'
      ? [
          'Distinct counts do not add up: for the contributions, whatever is in several segments is shared among them by its rows.',
        ]
      : []),
    ...(method === 'leave-out'
      ? [
          'Percentiles do not add up: a contribution is how much of the change goes when the segment is left out.',
        ]
      : []),
  ];
}
