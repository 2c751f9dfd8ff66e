import {
  extent,
  currencySymbol,
  isIdName,
  periodOf,
  toInstant,
  type Chart,
  type Column,
} from '../../protocol/index.js';
import { roundStep, tidy } from '../chart/ticks.js';

/** Places values between 0 and 1 along an axis. */
export interface Scale {
  readonly place: (value: number | string) => number;
  readonly ticks: readonly { readonly at: number; readonly label: string }[];
  /** The room that one bar, or one group of bars, may take. */
  readonly band: number;
}

const UNITS = [
  [1e12, 'T'],
  [1e9, 'B'],
  [1e6, 'M'],
  [1e3, 'k'],
] as const;

export function valueScale(column: Column, values: readonly (number | null)[], count = 4): Scale {
  const [least, most] = extent(values);
  if (least > most) return valueScale(column, [0, 1], count);
  const rough = roundStep((most - least || Math.abs(most) || 1) / count);
  const step = values.every((value) => Number.isInteger(value ?? 0)) ? Math.max(1, rough) : rough;
  const first = Math.floor(least / step);
  const steps = Math.max(1, Math.min(count * 3, Math.ceil(most / step) - first || 1));
  const write = tickWriter(column, step);
  return {
    place: (value) => (+value / step - first) / steps,
    ticks: Array.from({ length: steps + 1 }, (_, at) => ({
      at: at / steps,
      label: write((first + at) * step),
    })),
    band: 0,
  };
}

export function positionScale({ kind, x, categories, panels, binWidth, horizontal }: Chart): Scale {
  if (categories) {
    const band = 1 / categories.length;
    const every = horizontal ? 1 : Math.ceil(categories.length / 12);
    const ticks = categories.map((label, at) => ({ at: (at + 0.5) * band, label }));
    return {
      place: (at) => (+at + 0.5) * band,
      ticks: ticks.filter((_, at) => at % every === 0),
      band,
    };
  }
  const all = panels.flatMap(({ series }) => series.flatMap((one) => one.x));
  if (x.type !== 'number') return dateScale(all.map(String));
  const values = all.map(Number);
  if (kind !== 'histogram') return valueScale(x, values, 8);
  const sorted = [...new Set(values)].sort((a, b) => a - b);
  const width =
    binWidth ??
    (sorted.length > 1
      ? extent(sorted.slice(1).map((value, at) => value - (sorted[at] ?? 0)))[0]
      : 1);
  const middle = binWidth ? width / 2 : 0;
  const [least, most] = extent(values);
  const { place, ticks } = valueScale(x, [least - width + middle * 2, most + width], 8);
  return {
    place: (value) => place(+value + middle),
    ticks,
    band: place(least + width) - place(least),
  };
}

function dateScale(dates: readonly string[]): Scale {
  const instants = dates.map(toInstant);
  const [least, most] = extent(instants);
  const along = (instant: number) =>
    most > least ? 0.01 + (0.98 * (instant - least)) / (most - least) : 0.5;
  const length = most - least < 4 * 86_400_000 && dates.some((date) => date.length > 10) ? 16 : 10;
  const ticks: { at: number; label: string }[] = [];
  for (const row of [...instants.keys()].sort((a, b) => (instants[a] ?? 0) - (instants[b] ?? 0))) {
    const at = along(instants[row] ?? 0);
    if (at - (ticks.at(-1)?.at ?? -1) < 0.17) continue;
    ticks.push({ at, label: (dates[row] ?? '').slice(0, length).replace('T', ' ') });
  }
  return { place: (date) => along(toInstant(String(date))), ticks, band: 0 };
}

function tickWriter(column: Column, step: number): (value: number) => string {
  if (column.format === 'percent') return (value) => `${tidy(value * 100)}%`;
  const plain = periodOf(column.name) !== undefined || isIdName(column.name);
  const [size, unit] = (!plain && UNITS.find(([size]) => step * 2 >= size)) || [1, ''];
  const symbol = currencySymbol(column);
  return (value) =>
    `${value < 0 ? '-' : ''}${symbol}${tidy(Math.abs(value) / size)}${value ? unit : ''}`;
}
