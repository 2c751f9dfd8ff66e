import { z } from 'zod';
import { defineOperation } from '../operation.js';
import { askingOptions, questionInput } from './ask.js';

interface Declaration<Options extends z.ZodRawShape> {
  /** Its name in the agent's registry. */
  readonly kind: string;
  readonly summary: string;
  readonly example: string;
  readonly options: Options;
  /** The question in plain words. `words` is empty when none were given. */
  question(words: string, options: z.output<z.ZodObject<Options>>): string;
}

/** An analysis by name is its question in plain words, so the two share pins and follow-ups. */
export function analysisOperation<Options extends z.ZodRawShape>(analysis: Declaration<Options>) {
  const { kind, summary, example, options } = analysis;
  const common = z.object({ question: questionInput.optional(), ...askingOptions });
  return defineOperation({
    summary,
    example,
    input: z.strictObject({ ...options, ...common.shape }),
    argument: 'question',
    permission: 'query',
    served: true,
    queries: true,
    async handle(workspace, input, run) {
      const { question: words = '', ...asking } = common.parse(input);
      const question = analysis.question(words, input as z.output<z.ZodObject<Options>>).trim();
      const { answerQuestion } = await import('../asking/answer-question.js');
      return answerQuestion(workspace, question, { ...run, ...asking, analysis: kind });
    },
  });
}
