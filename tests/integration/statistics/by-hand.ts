import { expect } from 'vitest';

export const sum = (values) => values.reduce((total, value) => total + value, 0);
export const mean = (values) => sum(values) / values.length;
export const amounts = (rows) => rows.map(({ amount }) => amount);
export const near = (value) => (value === null ? null : expect.closeTo(value, 7));

export function quantile(values, share) {
  const sorted = values.toSorted((a, b) => a - b);
  const place = (sorted.length - 1) * share;
  const low = sorted[Math.floor(place)];
  return low + (sorted[Math.ceil(place)] - low) * (place % 1);
}

function products(xs, ys) {
  const [x0, y0] = [mean(xs), mean(ys)];
  return sum(xs.map((x, at) => (x - x0) * (ys[at] - y0)));
}

export function pearson(xs, ys) {
  return products(xs, ys) / Math.sqrt(products(xs, xs) * products(ys, ys));
}

export function line(xs, ys) {
  const slope = products(xs, ys) / products(xs, xs);
  return { slope, intercept: mean(ys) - slope * mean(xs) };
}

/** The rows of each key, in the order of the keys. */
export function split(rows, keys, keyOf) {
  const parts = new Map(keys.map((key) => [key, []]));
  for (const row of rows) parts.get(keyOf(row))?.push(row);
  return [...parts.values()];
}
