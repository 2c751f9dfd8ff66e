import { z } from 'zod';
import { HASH_FORM } from './passwords.js';

export const MASKS = ['email', 'last4', 'stars', 'empty'] as const;
export const GRAINS = ['hour', 'day', 'week', 'month', 'quarter', 'year'] as const;

const name = z.string().trim().min(1);
const names = z.array(name);
const oneOrMore = z.union([name, names.min(1)]);
const all = z.literal('all');
const dotted = name.regex(/^.+\.[^.]+$/, 'expected two names and a dot, such as orders.store_id');

const condition = z
  .strictObject({ attribute: name, equals: oneOrMore, in: dotted })
  .partial()
  .refine((given) => Object.keys(given).length === 1, 'expected one of attribute, equals and in');

const rowFilter = z
  .record(name, condition)
  .refine((columns) => Object.keys(columns).length > 0, 'expected a column, or the word all');

const role = z.strictObject({
  operations: z.union([all, names]).default([]),
  tables: z.union([all, names]).default([]),
  trustedViews: names.default([]),
  rows: z.record(name, z.union([all, rowFilter])).optional(),
  masks: z.record(name, z.enum(MASKS)).default({}),
  hiddenColumns: z.array(dotted).default([]),
  members: z.union([all, names]).default('all'),
  hiddenMembers: names.default([]),
  approval: z.boolean().default(false),
  aggregates: z
    .strictObject({
      by: z.array(dotted),
      grain: z.enum(GRAINS).default('month'),
      smallestGroup: z.int().min(1).default(5),
      counting: dotted.optional(),
    })
    .optional(),
});

const user = z.strictObject({
  role: name,
  attributes: z.record(name, oneOrMore).default({}),
  passwordHash: z.string().regex(HASH_FORM, 'expected a hash that starts with scrypt$').optional(),
  demoPassword: z.string().min(1).optional(),
});

export const policySchema = z.strictObject({
  version: z.literal(1).default(1),
  roles: z.record(name, role),
  users: z.record(name, user).default({}),
  /** Which of an outside issuer's claims hold what. */
  claims: z
    .strictObject({
      user: name.default('sub'),
      role: name.optional(),
      attributes: z.record(name, name).default({}),
    })
    .optional(),
});

export type PolicyData = z.output<typeof policySchema>;
export type RoleData = z.output<typeof role>;
