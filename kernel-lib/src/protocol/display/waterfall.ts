import { CHART_COLORS, extent, type Chart, type Series } from './chart.js';

type WaterfallRole = 'rise' | 'fall' | 'total';

/** Blue and orange pass no judgement: a rise in costs is no good news. Signs tell them apart too. */
export const WATERFALL_LOOKS: Readonly<Record<WaterfallRole, { color: string; sign: string }>> = {
  rise: { color: CHART_COLORS[0], sign: '▲ +' },
  fall: { color: CHART_COLORS[1], sign: '▼ ' },
  total: { color: CHART_COLORS[7], sign: '' },
};

export interface WaterfallBar {
  readonly role: WaterfallRole;
  readonly from: number;
  readonly to: number;
  /** The running total after this bar. */
  readonly level: number;
}

export interface Waterfall {
  readonly bars: readonly WaterfallBar[];
  readonly range: readonly [number, number];
  /** True when the axis leaves out zero. */
  readonly isCut: boolean;
}

/** From zero, steps that span less than this share of the axis would be slivers. */
const LEAST_SHARE = 0.35;
const LEVEL_THICKNESS = 0.008;

/**
 * A bar from a cut axis would overstate the difference between two totals, so there a total is a
 * thin mark at its level. The steps' lengths are always in proportion.
 */
export function waterfallOf({ y, bases }: Series): Waterfall | undefined {
  if (!bases) return undefined;
  const levels = y.map((value, at) => (bases[at] ?? 0) + (value ?? 0));
  const [least, most] = extent([...levels, ...bases]);
  const span = most - least;
  const isCut = span > 0 && span < LEAST_SHARE * Math.max(most, -least);
  const half = span * LEVEL_THICKNESS;
  const bars = levels.map((level, at): WaterfallBar => {
    const from = bases[at] ?? null;
    if (from !== null) return { role: level < from ? 'fall' : 'rise', from, to: level, level };
    return { role: 'total', level, from: isCut ? level - half : 0, to: level + (isCut ? half : 0) };
  });
  return { bars, isCut, range: extent(bars.flatMap(({ from, to }) => [from, to])) };
}

/** What the chart leaves out, and how to read it. */
export function chartNotes({ notes, panels }: Chart): readonly string[] {
  const isCut = panels.some(({ series }) => series.some((one) => waterfallOf(one)?.isCut));
  const cut = 'The axis does not start at zero, so totals are drawn as levels.';
  return isCut ? [...notes, cut] : notes;
}

/** Every value that a series' axis must hold. */
export function reachOf(series: Series): readonly (number | null)[] {
  const { y, band } = series;
  return waterfallOf(series)?.range ?? (band ? [...y, ...band.lower, ...band.upper] : y);
}
