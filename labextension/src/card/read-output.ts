import * as z from 'zod/mini';
import {
  CHART_KINDS,
  COLUMN_ROLES,
  COLUMN_TYPES,
  OUTPUT_VERSION,
  STATUSES,
  TRUSTS,
  type Cell,
  type Output,
} from '../protocol.js';

const text = z.string();
const maybe = z.optional;
const upTo = <Item extends z.ZodMiniType>(most: number, item: Item) =>
  z.array(item).check(z.maxLength(most));

const column = z.object({
  name: text,
  type: z.enum(COLUMN_TYPES),
  nativeType: text,
  format: maybe(z.enum(['percent', 'currency'])),
  currency: maybe(text),
  title: maybe(text),
  unit: maybe(text),
  grain: maybe(text),
  role: maybe(z.enum(COLUMN_ROLES)),
  isNullBlank: maybe(z.boolean()),
});

const plainCell = z.union([z.null(), z.boolean(), z.number(), text]);
const keyCells = z.array(plainCell);
const source = z.object({
  measure: text,
  keys: z.array(z.object({ column: text, cells: maybe(keyCells) })),
  except: maybe(z.object({ column: text, cells: keyCells })),
  twins: maybe(z.array(z.number())),
});

const series = z.object({
  name: text,
  x: z.array(z.union([z.number(), text])),
  y: z.array(z.nullable(z.number())),
  labels: maybe(z.array(text)),
  earlier: maybe(z.boolean()),
  source: maybe(source),
  band: maybe(z.object({ lower: z.array(z.number()), upper: z.array(z.number()) })),
  bases: maybe(z.array(z.nullable(z.number()))),
});

const chart = z.object({
  kind: z.enum(CHART_KINDS),
  title: maybe(text),
  x: column,
  categories: maybe(upTo(1000, text)),
  horizontal: maybe(z.boolean()),
  binWidth: maybe(z.number()),
  whole: maybe(z.boolean()),
  panels: upTo(16, z.object({ y: column, series: upTo(64, series) })),
  notes: z.array(text),
});

const trust = z.nullable(z.enum(TRUSTS));
const result = {
  sql: z.nullable(text),
  columns: z.array(column),
  // Any JSON is a cell: it is only ever shown as text.
  rows: z.array(z.array(z.custom<Cell>())),
  truncated: z.boolean(),
  rowCount: z.number(),
};

const step = z.object({
  ...result,
  label: text,
  text: maybe(text),
  trust: maybe(trust),
  specialist: maybe(text),
  chart: maybe(chart),
  isMain: maybe(z.boolean()),
});

const answer = z.object({
  status: z.enum(STATUSES),
  trust,
  ...result,
  text,
  model: z.nullable(z.object({ where: z.enum(['local', 'cloud']), name: text })),
  notices: z.array(text),
  routineNotices: maybe(z.array(text)),
  inferred: maybe(z.array(text)),
  question: maybe(text),
  rowCap: maybe(z.number()),
  withheldSql: maybe(text),
  reading: maybe(z.array(z.object({ label: text, value: text }))),
  choices: maybe(z.array(text)),
  sent: maybe(z.array(z.object({ to: text, text }))),
  links: maybe(z.array(z.object({ title: text, url: text, snippet: text }))),
  origin: maybe(
    z.object({
      sql: text,
      connection: z.object({ id: text, label: text }),
      query: maybe(z.unknown()),
    }),
  ),
  steps: maybe(upTo(200, step)),
  figures: maybe(z.record(text, plainCell)),
  server: maybe(text),
  specialists: maybe(upTo(16, text)),
  totalMs: z.number(),
});

const version = z.literal(OUTPUT_VERSION);
const output = z.discriminatedUnion('kind', [
  z.object({ version, kind: z.literal('answer'), answer, chart: maybe(chart) }),
  z.object({ version, kind: z.literal('plot'), chart }),
  z.object({
    version,
    kind: z.literal('progress'),
    steps: z.array(z.object({ label: text, detail: maybe(text) })),
  }),
]);

/** Anyone may have written a notebook. Keeps the known fields, if each is of its known type. */
export function readOutput(data: unknown): Output | undefined {
  return output.safeParse(data).data;
}
