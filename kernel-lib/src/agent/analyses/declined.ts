import {
  createAnswer,
  problemAnswer,
  type Answer,
  type ProblemCode,
} from '../../protocol/index.js';
import type { Step } from '../state.js';

/** Ends an analysis with an answer that holds no rows: a question back, or a refusal. */
export class Declined extends Error {
  constructor(readonly answer: Answer) {
    super(answer.text);
  }
}

export function decline(code: ProblemCode, cause: string, remedy: string): never {
  throw new Declined(problemAnswer({ code, cause, remedy }));
}

export function askBack(text: string, choices?: readonly string[]): never {
  throw new Declined(createAnswer({ status: 'clarify', text, choices }));
}

/** For a step that reads or runs an analysis. */
export function declinable(step: Step): Step {
  return async (inquiry, state) => {
    try {
      return await step(inquiry, state);
    } catch (error) {
      if (error instanceof Declined) return inquiry.finish(error.answer);
      throw error;
    }
  };
}
