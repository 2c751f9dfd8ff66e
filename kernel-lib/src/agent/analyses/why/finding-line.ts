import { BY_CHANCE } from '../../../analysis/index.js';
import type { Comparison } from './comparison.js';
import type { Outcome } from './investigate.js';
import { segmentLabel } from './labels.js';
import { roughPercent } from './numbers.js';

/** Where the change is, in one sentence. */
export function finding({ windows, lengths, form }: Comparison, outcome: Outcome): string {
  const { search, change, contributions, method } = outcome;
  if (!search)
    return 'This metric is not a sum, a ratio or a percentile, so it cannot be shared among segments. Ask about its parts, or about an average.';
  const noun = !windows ? 'gap' : change > 0 ? 'rise' : 'fall';
  const drivers = contributions.filter(({ driver }) => driver);
  const standing = `${drivers.map(({ label }) => label).join(', and ')} ${drivers.length > 1 ? 'stand' : 'stands'} out`;
  const nothing =
    search.dimensions.length > 0 ? 'no segment stands out' : 'there is no dimension to search';
  if (change === 0) return `Within that, ${drivers.length > 0 ? standing : nothing}.`;
  const source = sourceOf(outcome, noun);
  if (search.chance > BY_CHANCE) {
    const isUnequal = form === 'amount' && lengths && lengths.before !== lengths.after;
    const subject = isUnequal ? `Per ${lengths.unit}, the change` : `The ${noun}`;
    const noise = `is within the usual noise (p = ${search.chance.toFixed(2)})`;
    if (source) return `${source} ${subject} as a whole ${noise}.`;
    return `${subject} ${noise}, ${drivers.length > 0 ? `but ${standing}` : `and ${nothing}`}.`;
  }
  if (source) return source;
  const besides = drivers.length > 0 ? ` Apart from that, ${standing}.` : '';
  if (search.lump && method === 'exact')
    return `${segmentLabel([search.lump], outcome.dimensions)} carries ${roughPercent(search.lump.share)} of the ${noun}, but is too uneven to rule out chance.${besides}`;
  if (search.dimensions.length === 0) return 'There is no dimension to search.';
  return `The ${noun} is spread widely${besides ? `.${besides}` : `: ${nothing}.`}`;
}

/** Names the segments that went further the way of the change than the rest did. */
function sourceOf({ contributions, change, method }: Outcome, noun: string): string | undefined {
  const behind = contributions.filter(
    ({ driver, effect }) =>
      driver && effect * change > 0 && (method === 'leave-out' || driver.excess * change > 0),
  );
  if (behind.length === 0) return undefined;
  const share = behind.reduce((sum, { effect }) => sum + effect / change, 0);
  const where = behind
    .map(({ label, effect }) => `${label} (${roughPercent(effect / change)})`)
    .join(', and from ');
  if (share > 1.005) return `The whole ${noun}, and more, comes from ${where}.`;
  const part = share >= 0.995 ? 'All' : share >= 0.5 ? 'Most' : 'Part';
  return `${part} of the ${noun} comes from ${where}.`;
}
