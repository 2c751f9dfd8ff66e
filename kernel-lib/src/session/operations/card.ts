// What an answer's card asks of the kernel. Each input comes from a notebook file: trust none of it.
import { z } from 'zod';
import { COLUMN_TYPES, MOST_LOADED_ROWS } from '../../protocol/index.js';
import { defineOperation } from '../operation.js';

const name = z.string().max(1000);
const cell = z.union([z.null(), z.boolean(), z.number(), z.string()]);

const format = z.enum(['csv', 'xlsx']);
const column = z.object({
  name,
  type: z.enum(COLUMN_TYPES),
  nativeType: name,
});

const stored = z.strictObject({
  origin: z.object({
    sql: z.string().min(1),
    connection: z.object({ id: name, label: z.string() }),
    query: z.unknown().optional(),
  }),
  /** The SQL that the card shows, and the row cap in it. */
  shown: z.object({ sql: z.string(), rowCap: z.int().positive() }),
  /** The connection, not the answer's own, on which the user has agreed to run it. */
  agreedTo: name.optional(),
});

const mark = z.object({
  measure: name,
  value: z.number().nullable(),
  keys: z.array(z.object({ column: name, cell, text: name })).max(32),
  twin: z.int().nonnegative().optional(),
  except: z.object({ column: name, cells: z.array(cell).min(1).max(64) }).optional(),
  bin: z.object({ column: name, from: z.number(), before: z.number() }).optional(),
});

export type StoredInput = z.output<typeof stored>;
export type MarkInput = z.output<typeof mark>;

const ofCard = {
  example: 'use the buttons of an answer',
  argument: 'origin',
  commOnly: true,
  served: true,
};

export const drill = defineOperation({
  ...ofCard,
  summary: 'List the ways to drill down from a mark of a chart, or take one',
  input: stored.extend({ mark, choice: name.optional() }),
  permission: 'query',
  queries: true,
  handle: async (...given) => (await import('../card/drill.js')).drillDown(...given),
});

export const download = defineOperation({
  ...ofCard,
  summary: "Write all of an answer's rows as a file",
  input: stored.extend({ format }),
  permission: 'query',
  handle: async (...given) => (await import('../card/download.js')).downloadResult(...given),
});

export const downloadRows = defineOperation({
  ...ofCard,
  argument: 'rows',
  summary: "Write the rows that an analysis's answer holds as a file",
  input: z.strictObject({
    columns: z.array(column).max(1000),
    rows: z.array(z.array(z.json())).max(MOST_LOADED_ROWS),
    format,
  }),
  permission: 'query',
  handle: async (_, { format, ...table }, run) =>
    (await import('../card/download.js')).sendFile({ ...table, truncated: false }, format, run),
});

export const reopen = defineOperation({
  ...ofCard,
  summary: 'Check that an answer may be run again here and, with `rows`, run it',
  input: stored.extend({ rows: z.boolean().optional() }),
  permission: 'query',
  handle: async (...given) => (await import('../card/stored-answer.js')).reopenAnswer(...given),
});

export const endorse = defineOperation({
  ...ofCard,
  summary: "Save an answer as one of the project's verified queries",
  input: stored.extend({ question: z.string().trim().min(1).max(2000) }),
  permission: 'configure',
  handle: async (...given) => (await import('../card/endorse.js')).endorseAnswer(...given),
});
