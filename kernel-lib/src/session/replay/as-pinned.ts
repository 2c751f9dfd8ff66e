import { z } from 'zod';
import { parseInput } from '../parse-input.js';

const replaySchema = z.object({
  ASKBOOK_AS_PINNED: z.stringbool({ falsy: ['', '0', 'false', 'no', 'off'] }).optional(),
});

/** True when every pinned question is to be run as of its pin's day. */
export function replaysAsPinned(env: NodeJS.ProcessEnv): boolean {
  const remedy = 'Set it to 1, or leave it unset.';
  return parseInput(replaySchema, env, remedy).ASKBOOK_AS_PINNED ?? false;
}
