const Z = 1.959964;

/** The 95% score interval of a proportion (Wilson, 1927), which holds for few trials too. */
export function wilsonInterval(hits: number, trials: number): [number, number] {
  if (trials === 0) return [0, 1];
  const centre = hits + Z ** 2 / 2;
  const spread = Z * Math.sqrt((hits * (trials - hits)) / trials + Z ** 2 / 4);
  const scale = trials + Z ** 2;
  return [
    hits === 0 ? 0 : (centre - spread) / scale,
    hits === trials ? 1 : (centre + spread) / scale,
  ];
}

/** McNemar's exact test: the chance of so uneven a split of the flips if neither side is better. */
export function flipChance(gained: number, lost: number): number {
  const flips = gained + lost;
  let logTerm = -flips * Math.LN2;
  let tail = 0;
  for (let count = 0; count <= Math.min(gained, lost); count++) {
    tail += Math.exp(logTerm);
    logTerm += Math.log((flips - count) / (count + 1));
  }
  return Math.min(1, 2 * tail);
}
