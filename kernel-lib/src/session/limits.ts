import { z } from 'zod';
import { parseInput } from './parse-input.js';
import { timeoutSeconds } from './project.js';
import type { SessionOptions } from './session.js';

const limitsSchema = z.object({
  today: z.iso.date('expected a date such as 2026-03-31').optional(),
  rowCap: z.int().positive().optional(),
  timeoutSeconds: timeoutSeconds.optional(),
});

/** The day, row cap and time limit that a session is given, each if it is. */
export function limitsOf(options: SessionOptions, env: NodeJS.ProcessEnv, fixedToday?: string) {
  const today = fixedToday ?? options.today ?? (env.ASKBOOK_TODAY || undefined);
  return parseInput(limitsSchema, { ...options, today }, 'Correct the option.');
}
