import { quoteText } from '../../protocol/index.js';
import { keyOf, keysOf } from '../read/grid.js';
import { matches } from '../types/reading.js';
import { unlessFamiliar } from './familiar-values.js';
import type { Region } from './region.js';
import { LABEL_CELLS, MAY_LABEL_TOTAL } from './total-labels.js';

/** SQL that is true for every row that might not be data. A sound column is known to hold no label. */
export function suspectTest(
  { shape, header, width, sample }: Region,
  isSound: (key: string) => boolean = () => false,
): string {
  const { used, kinds, typed, fill } = shape;
  const areNull = (columns: readonly number[], join: string) =>
    columns.map((at) => `${keyOf(at)} IS NULL`).join(join) || 'false';
  const anyOf = (tests: readonly string[]) =>
    `CASE ${['false', ...tests].map((test) => `WHEN ${test} THEN true`).join(' ')} ELSE false END`;
  const unsound = keysOf(width).flatMap((key, at) => (isSound(key) ? [] : at));
  const labels = (columns: readonly number[]) =>
    columns.map((at) => unlessFamiliar(sample, at, keyOf(at), matches(keyOf(at), MAY_LABEL_TOTAL)));
  const repeats = header.lines
    .slice(0, 4)
    .flatMap(({ filled: [lead], cells }) =>
      lead === undefined || isSound(keyOf(lead))
        ? []
        : `${keyOf(lead)} = ${quoteText(cells[lead] ?? '')}`,
    );
  const keys = used.filter((at) => kinds[at] === 'text' || kinds[at] === 'date');
  const count = used.map((at) => `(${keyOf(at)} IS NOT NULL)::INT`).join(' + ') || '0';
  const withGaps = [
    `${count} <= ${fill > 1 ? Math.max(1, Math.floor(fill / 3)) : 0}`,
    ...(typed.length > 0 ? [areNull(typed, ' AND '), areNull(keys, ' AND ')] : []),
    ...labels(unsound),
  ];
  // Most rows have no gap, and need few tests.
  const first = unsound.filter((at) => used.slice(0, LABEL_CELLS).includes(at));
  return `(CASE WHEN ${areNull(used, ' OR ')} THEN ${anyOf([...withGaps, ...repeats])}
    ELSE ${anyOf([...labels(first), ...repeats])} END)`;
}
