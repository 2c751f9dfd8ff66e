import type { Answer, RunOptions } from '../../protocol/index.js';
import type { OperationInputs, OperationName, Session } from '../../session/index.js';
import { letHeapGrow } from '../heap-policy.js';
import { HELP, type Command } from '../magics/commands.js';
import { help } from '../magics/help.js';
import type { Result } from './result.js';
import { toResult } from './to-result.js';

const MANY_ROWS = 100_000;

/** What a result was made from. */
export interface Outcome {
  readonly answer: Answer;
  readonly command: Command;
}

/** Runs commands for magics and helpers alike, and remembers where each result came from. */
export class Operations {
  readonly commands: readonly Command[];
  readonly #session: Session;
  readonly #outcomes = new WeakMap<object, Outcome>();

  constructor(session: Session) {
    this.#session = session;
    this.commands = [...session.operations.filter(({ commOnly }) => !commOnly), HELP];
  }

  async run(
    command: Command,
    input: Record<string, unknown>,
    options: RunOptions,
  ): Promise<Answer> {
    if (command === HELP) return help(this.commands, input.magic as string | undefined);
    if (Number(input.rowCap) > MANY_ROWS) letHeapGrow();
    // The session checks each input against its operation's schema.
    const name = command.name as OperationName;
    return this.#session.run(name, input as OperationInputs[OperationName], options);
  }

  toResult(outcome: Outcome): Result {
    const result = toResult(outcome.answer);
    this.#outcomes.set(result, outcome);
    return result;
  }

  outcomeOf(value: unknown): Outcome | undefined {
    return this.#outcomes.get(value as object);
  }
}
