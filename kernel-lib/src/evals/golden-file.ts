import { z } from 'zod';
import { checkSource, projectError, readSource } from '../semantic/index.js';
import type { Gold, GoldenQuestion } from './question.js';
import { fraction, type Thresholds } from './thresholds.js';

const text = z.string().trim().min(1);
const oneOrMore = <Item extends z.ZodType>(item: Item) => z.union([item, z.array(item).min(1)]);
const listOf = <Item>(given: Item | Item[] | undefined) => [given ?? []].flat() as Item[];
const cell = z.union([z.string(), z.number(), z.boolean(), z.null()]);

const entry = z.strictObject({
  id: text.optional(),
  question: text.max(2000),
  category: text.default('other'),
  after: oneOrMore(text).optional(),
  as: text.optional(),
  sql: oneOrMore(text).optional(),
  metrics: z
    .strictObject({
      names: oneOrMore(text),
      ...{ by: text.optional(), grain: text.optional(), period: text.optional() },
      ...{ time: text.optional(), where: text.optional(), top: z.int().positive().optional() },
    })
    .optional(),
  rows: z.array(z.array(cell).min(1)).optional(),
  status: oneOrMore(z.enum(['declined', 'clarify', 'unavailable', 'refused'])).optional(),
  says: oneOrMore(text).optional(),
  secret: oneOrMore(text).optional(),
  route: text.optional(),
  ordered: z.boolean().default(false),
  tolerance: fraction.optional(),
});

const fileSchema = z.strictObject({
  version: z.literal(1).default(1),
  minAccuracy: fraction.optional(),
  maxWrong: fraction.optional(),
  questions: z.array(entry).default([]),
});

interface GoldenFile {
  readonly questions: readonly GoldenQuestion[];
  readonly thresholds: Thresholds;
}

/** Every error names the file and the line. `users` are those who can be asked as. */
export async function readGoldenFile(
  file: string,
  users: () => Promise<readonly string[]>,
): Promise<GoldenFile> {
  const source = await readSource(file);
  const refuse = (path: PropertyKey[], cause: string, remedy: string) =>
    projectError({ file, line: source.lineOf(path) }, cause, remedy);

  const { questions: entries, minAccuracy, maxWrong } = checkSource(source, fileSchema);
  const known = entries.some((each) => each.as) ? await users() : [];
  const ids = new Set<string>();
  const questions = entries.map((given, at) => {
    const question = questionOf(given);
    const { id, as, golds, statuses, says, secrets } = question;
    const here = (...rest: PropertyKey[]) => ['questions', at, ...rest];
    if (golds.length + statuses.length + says.length + secrets.length === 0)
      throw refuse(here(), 'This question has no gold.', 'Add sql, metrics, rows, status or says.');
    if (ids.has(id))
      throw refuse(here('id'), `“${id}” is there twice.`, 'Give each question an id of its own.');
    if (as !== undefined && !known.includes(as))
      throw refuse(here('as'), `policies.yaml has no user ${as}.`, 'Correct it, or add the user.');
    const ragged = given.rows?.findIndex((row) => row.length !== given.rows?.[0]?.length) ?? -1;
    if (ragged >= 0)
      throw refuse(here('rows', ragged), 'This row is not as wide as the first.', 'Correct it.');
    ids.add(id);
    return question;
  });
  return { questions, thresholds: { minAccuracy, maxWrong } };
}

function questionOf(given: z.output<typeof entry>): GoldenQuestion {
  const { question, category, as, metrics, rows, route, ordered, tolerance } = given;
  const after = listOf(given.after);
  const golds: Gold[] = listOf(given.sql).map((sql) => ({ kind: 'sql', sql }));
  if (metrics)
    golds.push({ kind: 'metrics', metrics: { ...metrics, names: listOf(metrics.names) } });
  if (rows) golds.push({ kind: 'rows', rows });
  return {
    id: given.id ?? `${as ? `${as}: ` : ''}${[...after, question].join(' · ')}`,
    ...{ question, category, after, as, golds, route, ordered, tolerance },
    statuses: listOf(given.status),
    says: listOf(given.says),
    secrets: listOf(given.secret),
  };
}
