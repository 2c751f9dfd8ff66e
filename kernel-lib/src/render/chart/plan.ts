import type { ChartKind } from '../../protocol/index.js';
import type { Field } from './fields.js';

/** Which columns go where. A histogram with no `y` counts the values of `x`. */
export interface Plan {
  readonly kind: ChartKind;
  readonly x: Field;
  readonly y: readonly Field[];
  /** Splits the rows into series. */
  readonly color?: Field | undefined;
  /** Names each point of a scatter. */
  readonly label?: Field | undefined;
  /** The columns that say which row a mark is. */
  readonly keys?: readonly Field[];
  /** True when the series that do not fit may be added up into one. */
  readonly folds?: boolean;
}

export const MOST_BARS = 25;
export const MOST_SERIES = 8;
export const MOST_MEASURES = 4;
export const MOST_POINTS = 4000;
