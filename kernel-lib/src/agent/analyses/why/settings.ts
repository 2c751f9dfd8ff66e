import { z } from 'zod';
import { grainSchema } from '../../recall/plan-schema.js';

export const settingsSchema = z.strictObject({
  /** What the question takes for granted. */
  direction: z.enum(['up', 'down']).optional(),
  /** The date that periods go by. The plan's periods on it are the subject, then the baseline. */
  time: z.string().optional(),
  /**
   * `segments`: the plan's last two filters are the subject and the baseline.
   * `baseline`: the plan's one period is the baseline. `latest`: the subject is the last whole
   * `unit` within it. `current`: the subject is the `step` that is under way.
   */
  compares: z.enum(['periods', 'segments', 'baseline', 'latest', 'current']).default('periods'),
  unit: grainSchema.optional(),
  /** How far the baseline lies before the subject. */
  step: grainSchema.optional(),
  /** Steps that follow-ups have taken back from both. */
  back: z.array(grainSchema).optional(),
});

export type Settings = z.output<typeof settingsSchema>;

/** The sign of the move that is asked about, or else of the one that was found. */
export function wayOf(direction: Settings['direction'], found: number): number {
  return direction ? (direction === 'up' ? 1 : -1) : Math.sign(found);
}
