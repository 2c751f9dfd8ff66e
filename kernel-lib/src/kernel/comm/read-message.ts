import { z } from 'zod';
import type { ToKernel } from '../../protocol/index.js';

const id = z.string().max(200);

const message: z.ZodType<ToKernel> = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('run'),
    id,
    operation: z.string(),
    input: z.record(z.string(), z.unknown()),
    reply: z.enum(['answer', 'output']),
  }),
  z.object({ kind: z.literal('cancel'), id }),
  z.object({
    kind: z.literal('decide'),
    approval: id,
    decision: z.union([
      z.object({ kind: z.enum(['run', 'reject']) }),
      z.object({ kind: z.literal('edit'), sql: z.string() }),
    ]),
  }),
]);

export function readMessage(data: unknown): ToKernel | undefined {
  return message.safeParse(data).data;
}
