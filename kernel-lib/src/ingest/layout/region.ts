import type { Merge } from '../read/grid.js';
import type { Line } from './cells.js';
import type { Header } from './find-header.js';
import type { Shape } from './shape.js';

/** A table's place in the staged rows, and what its first rows have shown. */
export interface Region {
  readonly width: number;
  readonly header: Header;
  readonly shape: Shape;
  readonly titles: readonly Line[];
  /** The first rows under the header. */
  readonly sample: readonly Line[];
  readonly lastRow: number;
  readonly merges: readonly Merge[];
  readonly isSheet: boolean;
}

/** How many rows at each end of a large table are weighed one by one. */
export const END_ROWS = 100;

export const inRegion = ({ header, lastRow }: Region) =>
  `row BETWEEN ${header.firstDataRow} AND ${lastRow}`;

/** SQL that is true for these rows. A text is parsed far faster than a list. */
export const isAmong = (lines: readonly Line[]) =>
  `row IN (SELECT unnest('[${lines.map(({ row }) => row).join()}]'::INT[]))`;

export const isWhole = (lines: readonly Line[], { header, lastRow }: Region) =>
  lines.length === lastRow - header.firstDataRow + 1;
