/** Past this, Student's distribution is the normal one to three places. */
const MOST_DEGREES = 2000;

/** The two-sided tail of Student's t, by the finite series of Abramowitz and Stegun, 26.7.3 and 26.7.4. */
export function studentTail(t: number, freedom: number): number {
  const degrees = Math.min(freedom, MOST_DEGREES);
  const angle = Math.atan(Math.abs(t) / Math.sqrt(degrees));
  const [sin, cos] = [Math.sin(angle), Math.cos(angle)];
  const odd = degrees % 2;
  let sum = 0;
  for (let power = odd, term = cos ** odd; power <= degrees - 2; power += 2) {
    sum += term;
    term *= (cos * cos * (power + 1)) / (power + 2);
  }
  return Math.max(0, 1 - (odd ? ((angle + sin * sum) * 2) / Math.PI : sin * sum));
}

/** How often unrelated values would show a correlation as strong as `r`, in either direction. */
export function chanceOfCorrelation(r: number, points: number): number {
  const freedom = Math.floor(points) - 2;
  return freedom < 1 ? 1 : studentTail(r * Math.sqrt(freedom / Math.max(0, 1 - r * r)), freedom);
}

/** Neighbours that resemble each other are worth fewer independent points (Bartlett, 1935). */
export function effectivePoints(points: number, likeness: number | null): number {
  return likeness && likeness > 0 ? (points * (1 - likeness)) / (1 + likeness) : points;
}

export const BY_CHANCE = 0.05;
