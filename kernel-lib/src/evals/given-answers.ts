import { z } from 'zod';
import { projectError } from '../semantic/index.js';
import { jsonEntries } from './json-lines.js';
import { jsonRows } from './question-set.js';

const count = z
  .number()
  .nonnegative()
  .nullish()
  .transform((value) => value ?? 0);

const given = z.object({
  id: z.string(),
  sql: z.string().nullish(),
  rows: jsonRows.nullish(),
  ...{ waitMs: count, modelCalls: count, promptTokens: count, replyTokens: count },
});

/** Another system's answer: its rows, or SQL to run. With neither, it declined. */
export type GivenAnswer = z.output<typeof given>;

export async function readGivenAnswers(file: string): Promise<Map<string, GivenAnswer>> {
  const answers = new Map<string, GivenAnswer>();
  for await (const { value: answer, location } of jsonEntries(file, given)) {
    if (answers.has(answer.id))
      throw projectError(location, `“${answer.id}” is there twice.`, 'Keep one line for each id.');
    answers.set(answer.id, answer);
  }
  return answers;
}
