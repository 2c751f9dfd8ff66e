import { z } from 'zod';
import { STATUSES } from '../../protocol/index.js';
import { defineOperation } from '../operation.js';

const text = z.string().trim().min(1).max(2000).optional();

const input = z.strictObject({
  text,
  user: text.describe('Only this user'),
  operation: text.describe('Only this operation, such as ask, sql or login'),
  status: z
    .enum(STATUSES)
    .optional()
    .describe('Only answered, clarify, unavailable, refused, failed or cancelled'),
  since: text.describe('From this date or time in UTC, or this long ago: 30m, 12h, 7d'),
  before: text.describe('Up to, and without, this date or time'),
  trace: text.describe('Only this trace id'),
  limit: z.int().positive().max(100_000).optional().describe('The most records; default 50'),
  full: z.boolean().optional().describe('Add the address, what was sent where, and all other SQL'),
});

export type AuditInput = z.output<typeof input>;

export const audit = defineOperation({
  summary: 'List who ran what, newest first, or the records whose question or SQL holds some text',
  example: 'audit --user carol --status refused --since 7d',
  input,
  argument: 'text',
  permission: 'browse',
  served: true,
  async handle(workspace, given, { signal }) {
    return (await import('../audit/read-audit.js')).readAudit(workspace, given, signal);
  },
});
