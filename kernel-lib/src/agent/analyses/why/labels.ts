import type { Segment } from '../../../analysis/index.js';
import { day, type Window } from '../../../grounding/index.js';
import { datesText, titleOf, type Dimension, type Filter } from '../../../semantic/index.js';

/** "Name" says little without its table. */
export function dimensionLabel({ title, cube }: Dimension): string {
  return /^(name|title|label|code|type)$/i.test(title)
    ? `${titleOf(cube)} ${title.toLowerCase()}`
    : title;
}

export function segmentLabel(segment: Segment, dimensions: readonly Dimension[]): string {
  return segment
    .map(({ dimension, value }) => {
      const known = dimensions[dimension];
      const shown = value === null ? '(missing)' : value.trim() ? value : `"${value}"`;
      return `${known ? dimensionLabel(known) : ''} = ${shown}`;
    })
    .join(' and ');
}

export function filterLabel({ operator, values }: Filter): string {
  return operator === 'not_in' ? 'the rest' : values.join(' or ');
}

export function windowLabel(window: Window): string {
  const [from, before] = [day(window.from), day(window.before)];
  if (from.day === 1 && from.plus({ months: 1 }).equals(before)) return from.toFormat('LLL yyyy');
  return from.ordinal === 1 && from.plus({ years: 1 }).equals(before)
    ? String(from.year)
    : datesText(window);
}
