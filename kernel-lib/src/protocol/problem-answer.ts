import { createAnswer, type Answer, type Status } from './answer.js';
import { PROBLEM_KINDS, type Problem } from './problem.js';

const STATUS_OF_KIND = {
  refusal: 'refused',
  unavailable: 'unavailable',
  input: 'failed',
  fault: 'failed',
} as const satisfies Record<string, Status>;

export function problemAnswer(problem: Problem, parts: Partial<Answer> = {}): Answer {
  const { code, cause, remedy } = problem;
  const text = `${cause}${cause.includes('\n') ? '\n' : ' '}${remedy}`.trim();
  return createAnswer({ status: STATUS_OF_KIND[PROBLEM_KINDS[code]], code, text, ...parts });
}

export function stoppedAnswer(): Answer {
  return createAnswer({ status: 'cancelled', text: 'Stopped.' });
}
