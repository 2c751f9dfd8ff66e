import type { z } from 'zod';
import { AskbookError } from '../protocol/index.js';

/** Throws a `usage` error that names each field which does not fit. */
export function parseInput<Schema extends z.ZodType>(
  schema: Schema,
  input: unknown,
  remedy: string,
): z.output<Schema> {
  const parsed = schema.safeParse(input, { reportInput: true });
  if (parsed.success) return parsed.data;
  const causes = parsed.error.issues.map((issue) => {
    const field = issue.path.join('.');
    const missing = field !== '' && (issue.input === undefined || issue.input === '');
    return missing ? `No ${field} was given.` : `Wrong ${field || 'input'}: ${issue.message}.`;
  });
  throw new AskbookError('usage', causes.join(' '), remedy);
}
