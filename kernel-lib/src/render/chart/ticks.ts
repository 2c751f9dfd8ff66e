/** The smallest of 1, 2 or 5 times a power of ten that is at least `rough`. */
export function roundStep(rough: number): number {
  const power = 10 ** Math.floor(Math.log10(Math.max(rough, 1e-300)));
  return tidy(([1, 2, 5].find((factor) => factor * power >= rough) ?? 10) * power);
}

/** Drops the error that binary floats add to sums such as 0.1 + 0.2. */
export function tidy(value: number): number {
  return Number(value.toPrecision(15));
}
