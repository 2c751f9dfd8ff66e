import { amountZ } from './amount-contrast.js';
import { sumOf, type Form, type Sides } from './moments.js';
import { chanceOf, noiseOf, type Day, type NoiseRules } from './noise.js';
import { ratioZ } from './ratio-contrast.js';

export interface Rules extends NoiseRules {
  readonly form: Form;
  /** How many times as long the later side is as the earlier. */
  readonly exposure: number;
  /** The later side is a new kind of row, and the earlier one is all other rows. */
  readonly isNovel?: boolean;
}

export function sidesOf(days: readonly Day[], pick = (day: Day) => day.whole): Sides {
  const of = (side: keyof Sides) => sumOf(days.filter((day) => day.side === side).map(pick));
  return { before: of('before'), after: of('after') };
}

/** The whole change in standard errors, and the chance that noise alone makes one as large. */
export function testChange(days: readonly Day[], rules: Rules): { z: number; chance: number } {
  const zOf = (sides: Sides, exposure: number) =>
    rules.form === 'amount' ? amountZ(sides, exposure) : ratioZ(sides);
  const noise = noiseOf(
    days,
    ({ whole }) => whole,
    ({ before, after }) => zOf({ before: before.whole, after: after.whole }, 1),
    rules,
  );
  const z = zOf(sidesOf(days), rules.exposure);
  return { z: z / Math.sqrt(noise.dispersion), chance: chanceOf(z, noise) };
}
