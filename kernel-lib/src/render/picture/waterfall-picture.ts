import { shortFigure, WATERFALL_LOOKS } from '../../protocol/index.js';
import type { Column, Html, Series, Waterfall } from '../../protocol/index.js';
import { fill, point, stroke, text } from './shapes.js';

interface Placing {
  /** The spot of a value, this many bands to the side of a position. */
  readonly locate: (position: number | string, side: number, value: number) => [number, number];
  readonly horizontal: boolean;
}

const HALF = 0.36;

/** Each bar with its figure, and a line from its end to the next. A fall is hollow. */
export function waterfallPicture(
  { bars }: Waterfall,
  { x, y }: Series,
  column: Column,
  { locate, horizontal }: Placing,
): Html[] {
  return bars.flatMap(({ role, from, to, level }, at) => {
    const { color, sign } = WATERFALL_LOOKS[role];
    const spot = (side: number, value: number) => point(...locate(x[at] ?? 0, side, value));
    const outline = `M${spot(-HALF, from)}L${spot(-HALF, to)} ${spot(HALF, to)} ${spot(HALF, from)}z`;
    const link = at < bars.length - 1 ? `M${spot(HALF, level)}L${spot(1 - HALF, level)}` : '';
    const [left, top] = locate(x[at] ?? 0, 0, Math.max(from, to));
    const label = sign + shortFigure(column, y[at] ?? null);
    return [
      fill(outline, color, role === 'fall' ? 0.35 : 1),
      stroke(outline, color, 1),
      stroke(link, '#888', 1),
      horizontal ? text(left + 5, top + 4, label, 'start') : text(left, top - 5, label),
    ];
  });
}
