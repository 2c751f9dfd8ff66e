import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { AskbookError } from '../protocol/index.js';
import { parseEntry, readJsonLines, readText } from './json-lines.js';
import type { Gold, GoldenQuestion, Rows } from './question.js';

const names = z.array(z.string());
const fileName = z.string().regex(/^[^\\/.][^\\/]*$/, 'expected a name, and not a path');
export const jsonRows = z.array(z.array(z.unknown())).transform((rows) => rows as Rows);

const asked = z.object({
  id: z.string().min(1),
  db: fileName,
  question: z.string().min(1),
  category: z.string().default('other'),
});
const answerable = asked.extend({
  instructions: z.string().optional(),
  gold: names.default([]),
  goldDuckdb: names.optional(),
  ordered: z.boolean().default(false),
  today: z.iso.date().optional(),
  flags: names.default([]),
  sample: z.boolean().optional(),
});
const expectation = z.object({
  id: z.string(),
  results: z.array(z.object({ columns: names, rows: jsonRows })),
});

const described = { description: z.string().nullish() };
const schemaFile = z.object({
  tables: z.array(
    z.object({
      name: fileName,
      schema: z.string().optional(),
      ...described,
      columns: z.array(z.object({ name: z.string(), ...described })),
      primaryKey: names.default([]),
      foreignKeys: z
        .array(
          z.object({ columns: names, references: z.object({ table: z.string(), columns: names }) }),
        )
        .default([]),
    }),
  ),
  glossary: z.string().default(''),
  joinHints: z.array(names).default([]),
  asOf: z.iso.date().optional(),
});

export type SetDatabase = z.output<typeof schemaFile> & { readonly folder: string };

interface QuestionSet {
  readonly questions: readonly GoldenQuestion[];
  readonly databases: ReadonlyMap<string, SetDatabase>;
}

/** A folder with questions.jsonl, and a folder of Parquet files and schema.json for each database. */
export async function readQuestionSet(folder: string): Promise<QuestionSet> {
  if (!existsSync(join(folder, 'questions.jsonl'))) {
    const remedy = 'Give --set the folder of one question set. docs/evals.md describes its layout.';
    throw new AskbookError('usage', `${folder} has no questions.jsonl.`, remedy);
  }
  const optional = async <Value>(name: string, schema: z.ZodType<Value>) =>
    existsSync(join(folder, name)) ? readJsonLines(join(folder, name), schema) : [];
  const entries = await readJsonLines(join(folder, 'questions.jsonl'), answerable);
  const unanswerable = await optional('unanswerable.jsonl', asked);
  const results = await optional('expected.jsonl', expectation);
  const expected = new Map(results.map((each) => [each.id, each.results]));

  const databases = new Map<string, SetDatabase>();
  const ids = new Set<string>();
  for (const { id, db } of [...entries, ...unanswerable]) {
    if (ids.has(id))
      throw new AskbookError('usage', `${folder} has two questions ${id}.`, 'Rename one.');
    ids.add(id);
    if (!databases.has(db)) databases.set(db, await readDatabase(join(folder, 'databases', db)));
  }
  const common = ({ id, db, question, category }: z.output<typeof asked>, instructions = '') => {
    const { glossary = '', asOf } = databases.get(db) ?? {};
    const lines = `${instructions}\n${glossary}`.split('\n');
    const definitions = [...new Set(lines.map((line) => line.replace(/^\s*- /, '').trim()))];
    return {
      ...{ id, question, category, database: db, today: asOf, ordered: false },
      ...{ after: [], golds: [], statuses: [], says: [], secrets: [] },
      definitions: definitions.filter(Boolean),
    } satisfies GoldenQuestion;
  };
  const questions = entries.map((entry): GoldenQuestion => {
    const { id, flags, gold, goldDuckdb: queries = gold } = entry;
    const base = common(entry, entry.instructions);
    const golds =
      expected.get(id)?.map(({ rows, columns }, at): Gold => ({
        kind: 'rows',
        rows,
        names: columns,
        sql: queries[at],
      })) ?? queries.map((sql): Gold => ({ kind: 'sql', sql }));
    if (golds.length === 0)
      throw new AskbookError('usage', `${id} has no gold.`, 'Add gold, or its expected rows.');
    const ordered = entry.ordered && !flags.includes('tiedOrder');
    return {
      ...base,
      golds,
      flags,
      ordered,
      today: entry.today ?? base.today,
      inSample: entry.sample,
    };
  });
  for (const entry of unanswerable)
    questions.push({ ...common(entry), category: 'unanswerable', statuses: ['declined'] });
  return { questions, databases };
}

async function readDatabase(folder: string): Promise<SetDatabase> {
  const file = join(folder, 'schema.json');
  return { ...parseEntry(await readText(file), schemaFile, { file, line: 1 }), folder };
}
