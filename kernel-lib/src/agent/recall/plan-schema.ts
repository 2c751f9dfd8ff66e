import { z } from 'zod';
import type { Filter, MetricQuery } from '../../semantic/index.js';

export const grainSchema = z.enum(['hour', 'day', 'week', 'month', 'quarter', 'year']);
export const daySchema = z.iso.date('expected a date such as 2026-03-31');

const member = z.string().min(1);
const quantity = {
  member,
  aggregate: z
    .enum(['count', 'count_distinct', 'sum', 'avg', 'min', 'max', 'percentile'])
    .optional(),
  percentile: z.number().min(0).max(1).optional(),
};
const operator = z.enum([
  ...(['in', 'not_in', 'gt', 'gte', 'lt', 'lte', 'between', 'is_null', 'not_null'] as const),
  ...(['contains', 'not_contains', 'starts_with', 'ends_with'] as const),
]);
const unit = z.strictObject({ name: z.string().min(1), factor: z.number().positive() }).optional();
const measure = z.int().nonnegative();
const calculation = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.enum(['share', 'running']), measure }),
  z.strictObject({ kind: z.literal('previous'), measure, offset: grainSchema }),
  z.strictObject({ kind: z.literal('rolling'), measure, periods: z.int().positive() }),
]);

function planWith(value: z.ZodType<Filter['values'][number]>): z.ZodType<MetricQuery> {
  const list = <Shape extends z.ZodRawShape>(shape: Shape) => z.array(z.strictObject(shape));
  const filters: z.ZodType<Filter[]> = z.lazy(() =>
    list({
      ...figure,
      operator,
      values: z.array(value).default([]),
      query: plan.optional(),
      or: filters.optional(),
    }),
  );
  const tests = {
    filters: filters.optional(),
    segments: z.array(member).optional(),
    periods: list({ member, from: daySchema.optional(), before: daySchema.optional() }).optional(),
  };
  const part = { ...quantity, where: z.strictObject(tests).optional(), unit };
  const figure = { ...part, per: z.strictObject(part).optional() };
  const plan: z.ZodType<MetricQuery> = z.strictObject({
    measures: list(figure).default([]),
    dimensions: list({ member, grain: grainSchema.optional(), unit }).default([]),
    ...tests,
    calculations: z.array(calculation).optional(),
    order: list({ by: z.strictObject(figure), descending: z.boolean() }).optional(),
    limit: z
      .strictObject({
        count: z.int().positive(),
        per: z.array(member).optional(),
        skip: z.int().nonnegative().optional(),
        withTies: z.boolean().optional(),
      })
      .optional(),
    keys: z.array(member).optional(),
    rowsOf: member.optional(),
  });
  return plan;
}

/** Text stays text unless a number or flag is spelt just so: version 1.10 must not become 1.1. */
export function typedValue(text: string): Filter['values'][number] {
  if (text === 'true' || text === 'false') return text === 'true';
  return Number.isFinite(Number(text)) && String(Number(text)) === text ? Number(text) : text;
}

export const planSchema = planWith(z.union([z.string(), z.number(), z.boolean()]));
export const yamlPlanSchema = planWith(z.string().transform(typedValue));
