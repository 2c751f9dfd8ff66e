import { z } from 'zod';
import type { Dimension } from '../model.js';

export const DATA_TYPES: Readonly<Record<string, Dimension['type']>> = {
  ...{ string: 'string', time: 'string', opaque: 'string', boolean: 'boolean' },
  ...{ integer: 'number', decimal: 'number', float: 'number' },
  ...{ date: 'time', datetime: 'time', datetimetz: 'time' },
};

const list = <T extends z.ZodType>(item: T) => z.array(item).default([]);
const context = z.preprocess(
  (given) => (typeof given === 'string' ? { instructions: given } : given),
  z
    .object({
      instructions: z.string().optional(),
      synonyms: list(z.string()),
      examples: list(z.string()),
    })
    .optional(),
);
const about = {
  name: z.string(),
  description: z.string().optional(),
  ai_context: context,
  custom_extensions: list(z.object({ vendor_name: z.string() })),
};
const computed = {
  ...about,
  expression: z.object({
    dialects: z.array(z.object({ dialect: z.string(), expression: z.string() })),
  }),
  datatype: z
    .string()
    .toLowerCase()
    .pipe(z.enum(Object.keys(DATA_TYPES)))
    .optional(),
};

const field = z.object({
  ...computed,
  dimension: z.object({ is_time: z.boolean().optional() }).optional(),
});
const dataset = z.object({
  ...about,
  source: z.string(),
  primary_key: list(z.string()),
  fields: list(field),
});
const relationship = z.object({
  ...about,
  from: z.string(),
  to: z.string(),
  from_columns: z.array(z.string()).min(1),
  to_columns: z.array(z.string()).min(1),
});
const metric = z.object(computed);
const model = z.object({
  ...about,
  datasets: z.array(dataset),
  relationships: list(relationship),
  metrics: list(metric),
});

export const osiFile = z.object({ semantic_model: z.array(model) });

export type OsiAbout = z.output<z.ZodObject<typeof about>>;
export type OsiField = z.output<typeof field>;
export type OsiDataset = z.output<typeof dataset>;
export type OsiRelationship = z.output<typeof relationship>;
export type OsiMetric = z.output<typeof metric>;
export type OsiModel = z.output<typeof model>;
