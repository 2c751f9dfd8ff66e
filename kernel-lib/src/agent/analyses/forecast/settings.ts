import { z } from 'zod';
import { grainSchema } from '../../recall/plan-schema.js';

export const settingsSchema = z.strictObject({
  /** The path of the date that the history runs along. */
  time: z.string(),
  /** Without one, the horizon and the data choose it. */
  grain: grainSchema.optional(),
  /** Words such as `next 8 weeks`, `q3` or `until june`, which are dated anew on each run. */
  horizon: z.coerce.string().optional(),
});

export type Settings = z.output<typeof settingsSchema>;
