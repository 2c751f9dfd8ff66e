import { z } from 'zod';
import { CHECK_KINDS } from '../run.js';
import { limitSchema } from './limits.js';

const text = z.string().trim().min(1, 'expected some text');
const names = z.union([text, z.array(text).min(1, 'expected at least one name')]);
const name = z.string().regex(/^[\p{L}\p{N}_][\p{L}\p{N}_.-]*$/u, 'use letters, digits, _ . and -');

const described = {
  name: name.optional(),
  title: text.optional(),
  cause: text.optional(),
  fix: text.optional(),
};
const limited = { ...described, amber: limitSchema.optional(), red: limitSchema.optional() };
const sliced = {
  ...limited,
  where: text.optional(),
  days: z.int().min(1).max(3660).optional(),
  time: text.optional(),
  history: z.int().min(3).max(26).optional(),
  by: names.optional(),
  min_rows: z.int().min(1).optional(),
};
const onColumns = { ...sliced, table: text, column: names.optional(), columns: names.optional() };

export const checkSchema = z.discriminatedUnion(
  'kind',
  [
    z.strictObject({ kind: z.literal('volume'), ...sliced, table: text }),
    z.strictObject({
      kind: z.literal('freshness'),
      ...limited,
      table: text,
      column: text.optional(),
      where: text.optional(),
      by: names.optional(),
    }),
    z.strictObject({ kind: z.literal('nulls'), ...onColumns }),
    z.strictObject({ kind: z.literal('duplicates'), ...onColumns }),
    z.strictObject({
      kind: z.literal('accepted_values'),
      ...onColumns,
      values: z.array(z.string()).min(1, 'expected at least one value'),
    }),
    z.strictObject({
      kind: z.literal('range'),
      ...onColumns,
      min: text.optional(),
      max: text.optional(),
    }),
    z.strictObject({
      kind: z.literal('references'),
      ...onColumns,
      to: text,
      key: names.optional(),
    }),
    z.strictObject({
      kind: z.literal('schema'),
      ...described,
      table: text,
      columns: z.record(z.string(), text),
    }),
    z.strictObject({ kind: z.literal('metric'), ...sliced, metric: text }),
    z.strictObject({
      kind: z.literal('sql'),
      ...onColumns,
      table: text.optional(),
      fails_when: text.optional(),
      sql: text.optional(),
    }),
  ],
  {
    error: ({ input }) =>
      typeof input === 'object' ? `expected one of ${CHECK_KINDS.join(', ')}` : undefined,
  },
);
export type WrittenCheck = z.output<typeof checkSchema>;

const statementSchema = z.strictObject({
  name,
  title: text.optional(),
  description: text.optional(),
  sql: text,
});
export type WrittenStatement = z.output<typeof statementSchema>;

export const fileSchema = z.strictObject({
  version: z.literal(1).default(1),
  checks: z.array(checkSchema).default([]),
  statements: z.array(statementSchema).default([]),
});
