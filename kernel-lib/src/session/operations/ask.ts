import { z } from 'zod';
import { defineOperation, rowCapOption } from '../operation.js';

const LONGEST_QUESTION = 2000;
const MOST_SENT_PINS = 10_000;

export const questionInput = z
  .string()
  .trim()
  .min(1)
  .max(LONGEST_QUESTION, `a question may have at most ${LONGEST_QUESTION} characters`);

export const askingOptions = {
  rowCap: rowCapOption,
  fresh: z.boolean().optional().describe("In a notebook, ask again and replace the question's pin"),
  asPinned: z.boolean().optional().describe('In a notebook, replay as of the day of the pin'),
  /** For the sidebar: the answer carries its pins, and none is saved. */
  deferPin: z.boolean().optional(),
  /** From a server's client, which keeps them. The answer then has `pinned`, the changes to make. */
  pins: z.array(z.unknown()).max(MOST_SENT_PINS).optional(),
};

export const ask = defineOperation({
  summary: 'Answer a question about the data, with a chart and the SQL',
  example: 'ask what was the revenue by region last month?',
  input: z.strictObject({
    question: questionInput,
    generate: z
      .boolean()
      .optional()
      .describe('Have the model write the SQL, even where a rule could'),
    specialist: z
      .string()
      .max(100)
      .optional()
      .describe("Have this one of the project's specialists answer"),
    ...askingOptions,
  }),
  argument: 'question',
  permission: 'query',
  served: true,
  queries: true,
  async handle(workspace, { question, ...options }, run) {
    const { answerQuestion } = await import('../asking/answer-question.js');
    return answerQuestion(workspace, question, { ...run, ...options });
  },
});
