export const sum = (values: readonly number[]) => values.reduce((total, one) => total + one, 0);
export const mean = (values: readonly number[]) => sum(values) / values.length;

/** By nearest rank, so that it is one of the values. */
export function percentile(values: readonly number[], share: number): number | undefined {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1];
}
