import { z } from 'zod';
import type { DateRange } from '../../grounding/index.js';
import { TRUSTS } from '../../protocol/index.js';
import type { Dialect, Problem, Trust } from '../../protocol/index.js';
import type { MetricQuery } from '../../semantic/index.js';
import { MOST_STEPS, type Leg } from '../multi-step/itinerary.js';
import { canonical } from './checksum.js';
import { daySchema, grainSchema, yamlPlanSchema } from './plan-schema.js';

export interface NamedAnalysis {
  readonly kind: string;
  readonly settings?: unknown;
}

export interface Query {
  readonly plan?: MetricQuery;
  /** What works on the plan, in place of running it. */
  readonly analysis?: NamedAnalysis;
  /** Counts only where there is no plan. */
  readonly sql?: string;
}

/** A query as it stood on one day. */
export interface SavedQuery extends Query {
  readonly question: string;
  readonly day: string;
  /** What the SQL was written for. */
  readonly engine?: Dialect;
  /** The periods in it, as they were on that day. */
  readonly dates?: readonly DateRange[];
}

export interface Pin extends SavedQuery {
  /** The questions that this one follows up, oldest first. */
  readonly after?: readonly string[];
  /** In place of a query, for a question that takes several. */
  readonly steps?: readonly Leg[];
  /** Stands for the questions where a personal value is left out of them. */
  readonly checksum?: string;
  readonly data: string;
  readonly generate?: boolean;
  readonly trust: Trust;
  /** Set when a person let the SQL run as it was, or edited it. */
  readonly approval?: 'run' | 'edit';
  readonly caveats?: readonly string[];
  readonly uses: Readonly<Record<string, string>>;
}

export interface VerifiedQuery extends SavedQuery {
  /** Other wordings. A list is a conversation. */
  readonly also?: readonly (string | readonly string[])[];
  /** Checksums of its definitions when it was verified. An entry written by hand may have none. */
  readonly uses?: Readonly<Record<string, string>>;
}

/** Where a candidate that was not worked out just now comes from. */
export interface Recalled {
  /** Opens a sentence, as "The query pinned on 2026-03-31" does. */
  readonly what: string;
  readonly remedy: string;
  readonly ranges: readonly DateRange[];
  readonly pin?: Pin;
  /** True for a verified query that runs in place of a pin, which stays as it is. */
  readonly supersedes?: boolean;
}

const text = z.string().trim().min(1);
const range = z.strictObject({
  phrase: text,
  back: z.array(grainSchema).optional(),
  from: daySchema.optional(),
  before: daySchema.optional(),
});
const saved = {
  question: text,
  day: daySchema,
  plan: yamlPlanSchema.optional(),
  sql: text.optional(),
  engine: z.enum(['duckdb', 'postgres', 'trino']).optional(),
  dates: z.array(range).optional(),
};
const leg = z.strictObject({
  question: text,
  about: z.int().positive().optional(),
  optional: z.boolean().optional(),
});
const hasOneQuery = ({ plan, sql }: Query) => (plan === undefined) !== (sql === undefined);
const ONE_QUERY = 'it needs either a plan or sql';

export const pinSchema: z.ZodType<Pin> = z
  .strictObject({
    ...saved,
    analysis: z.strictObject({ kind: text, settings: z.unknown().default({}) }).optional(),
    after: z.array(text).optional(),
    steps: z.array(leg).min(2).max(MOST_STEPS).optional(),
    checksum: text.optional(),
    data: text,
    generate: z.boolean().optional(),
    trust: z.enum(TRUSTS),
    approval: z.enum(['run', 'edit']).optional(),
    caveats: z.array(text).optional(),
    uses: z.record(z.string(), z.string()).default({}),
  })
  .refine((pin) => (pin.steps ? !pin.plan && !pin.sql : hasOneQuery(pin)), ONE_QUERY);

export const verifiedSchema: z.ZodType<VerifiedQuery> = z
  .strictObject({
    ...saved,
    also: z.array(z.union([text, z.array(text).min(1)])).optional(),
    uses: z.record(z.string(), z.string()).optional(),
  })
  .refine(hasOneQuery, ONE_QUERY);

/** The fields that store a query, in the order in which a file shows them. */
export function savedFields({ plan, sql }: Query, ranges: readonly DateRange[], engine: Dialect) {
  return {
    ...(plan ? { plan } : { engine, sql: sql?.trim() }),
    dates: ranges.map(({ phrase, back, from, before }) => ({ phrase, back, from, before })),
  };
}

export function isSameQuery(one: Query, other: Query): boolean {
  const key = ({ plan, sql, analysis }: Query) => canonical([plan ?? sql?.trim(), analysis]);
  return key(one) === key(other);
}

export function noLongerRuns(
  { what, remedy }: Pick<Recalled, 'what' | 'remedy'>,
  cause: string,
): Problem {
  return { code: 'stale-query', cause: `${what} cannot be run. ${cause}`, remedy };
}
