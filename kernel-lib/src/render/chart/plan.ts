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
}

export const MOST_BARS = 25;
export const MOST_SERIES = 8;
export const MOST_MEASURES = 4;
export const MOST_POINTS = 4000;
