import { z } from 'zod';
import { defineOperation, rowCapOption } from '../operation.js';

const LONGEST_QUESTION = 2000;

export const ask = defineOperation({
  summary: 'Answer a question about the data, with a chart and the SQL',
  example: 'ask what was the revenue by region last month?',
  input: z.strictObject({
    question: z
      .string()
      .trim()
      .min(1)
      .max(LONGEST_QUESTION, `a question may have at most ${LONGEST_QUESTION} characters`),
    rowCap: rowCapOption,
  }),
  argument: 'question',
  permission: 'query',
  queries: true,
  async handle(workspace, { question, rowCap }, run) {
    const { answerQuestion } = await import('../answer-question.js');
    return answerQuestion(workspace, question, { ...run, rowCap });
  },
});
