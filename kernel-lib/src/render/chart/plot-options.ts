// The notebook's compiler reads this file too, so it imports as little as it can.
import type { ChartKind } from '../../protocol/index.js';

/** Whatever is left out is chosen from the result. */
export interface PlotOptions {
  readonly kind?: ChartKind;
  /** The column of dates, labels or, for a histogram, the values to count. */
  readonly x?: string;
  /** One or more columns of numbers. */
  readonly y?: string | readonly string[];
  /** A column whose values each get a series. */
  readonly color?: string;
  readonly title?: string;
}
