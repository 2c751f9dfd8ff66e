import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { readYaml } from '../../semantic/index.js';

export const TAXONOMY_FILE = 'taxonomy.yaml';
export const UNCLASSIFIED = 'Unclassified';

const words = z.string().trim().min(1);

const rulesSchema = z
  .strictObject({
    version: z.literal(1).default(1),
    cube: words,
    time: words.optional(),
    failures: words,
    days: z.int().min(1).max(92).default(7),
    historyDays: z.int().min(7).max(366).default(28),
    by: z.array(words).optional(),
    reclassify: z
      .array(
        z.strictObject({
          name: words,
          when: words,
          as: z.enum(['ignored', 'success']).default('ignored'),
          reason: words.optional(),
        }),
      )
      .max(100)
      .default([]),
    categories: z
      .array(
        z.strictObject({
          name: words,
          when: words,
          cause: words.optional(),
          fix: words.optional(),
          search: words.max(400).optional(),
        }),
      )
      .max(100)
      .default([]),
  })
  .superRefine((rules, context) => {
    const taken = new Set([UNCLASSIFIED.toLowerCase()]);
    for (const list of ['reclassify', 'categories'] as const) {
      for (const [at, { name }] of rules[list].entries()) {
        const message = `expected a name other than ${UNCLASSIFIED} that no other rule has`;
        if (taken.has(name.toLowerCase()))
          context.addIssue({ code: 'custom', path: [list, at, 'name'], message });
        taken.add(name.toLowerCase());
      }
    }
  });

/** Which rows are failures, which of those are mislabelled, and what kinds the rest are of. */
export type TaxonomyRules = z.output<typeof rulesSchema>;

export async function loadTaxonomy(folder: string | undefined): Promise<TaxonomyRules | undefined> {
  const file = folder === undefined ? undefined : join(folder, TAXONOMY_FILE);
  return file !== undefined && existsSync(file) ? readYaml(file, rulesSchema) : undefined;
}
