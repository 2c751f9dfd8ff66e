import type { Chart, Column } from '../../../protocol/index.js';
import { distinguish } from '../../../render/index.js';

const MOST_BARS = 30;

/** Labelled bars in the order given. */
export function barChart(
  all: readonly (readonly [string, number | null])[],
  y: Column,
): Chart | undefined {
  const bars = all.slice(0, MOST_BARS);
  const categories = distinguish(bars.map(([label]) => label));
  const series = [{ name: y.name, x: [...bars.keys()], y: bars.map(([, value]) => value) }];
  const notes = all.length > bars.length ? [`The chart shows the first ${MOST_BARS}.`] : [];
  const x = { name: '', type: 'text', nativeType: 'text' } as const;
  if (bars.length === 0) return undefined;
  return { kind: 'bar', x, categories, horizontal: true, panels: [{ y, series }], notes };
}
