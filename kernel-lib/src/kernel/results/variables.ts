import pLimit from 'p-limit';
import { AskbookError } from '../../protocol/index.js';
import type { Session } from '../../session/index.js';
import type { Cell } from '../cell/cell.js';
import { usageError } from '../cell/errors.js';
import type { Operations, Outcome } from './operations.js';
import { rowType } from './to-result.js';

const RESERVED = new Set(
  `arguments await break case catch class const continue debugger default delete do else enum eval
  export exports extends false finally for function globalThis if implements import in instanceof
  interface let new null package private protected public require return static super switch this
  throw true try typeof undefined var void while with yield`.split(/\s+/),
);

export function checkVariableName(name: string): void {
  if (/^(?!__)[\p{ID_Start}_$][\p{ID_Continue}$]*$/u.test(name) && !RESERVED.has(name)) return;
  throw usageError(
    `"${name}" cannot be the name of a variable.`,
    'Use letters, digits and _, start with a letter, and avoid the keywords of TypeScript.',
  );
}

/** The notebook's variables, kept in step with their types and with what SQL can read. */
export class Variables {
  /** TypeScript cells read and write this object directly. */
  readonly values = Object.create(null) as Record<string, unknown>;
  readonly #session: Session;
  readonly #operations: Operations;
  /** The variables that held a result when last looked at. */
  readonly #results = new Map<string, Outcome>();
  /** Types that the compiler has not been told yet. Null takes the variable away. */
  readonly #newTypes = new Map<string, string | null>();
  readonly #inTurn = pLimit(1);

  constructor(session: Session, operations: Operations) {
    this.#session = session;
    this.#operations = operations;
  }

  remove(name: string): void {
    Reflect.deleteProperty(this.values, name);
    this.#newTypes.set(name, null);
  }

  takeNewTypes(): [name: string, type: string | null][] {
    const types = [...this.#newTypes];
    this.#newTypes.clear();
    return types;
  }

  /**
   * Types each variable that now holds a result and lets SQL read it, and withdraws the results
   * that have lost their variable. Calls take turns, so that no query overtakes a binding.
   */
  settle(cell: Cell, { midway = false } = {}): Promise<void> {
    return this.#inTurn(async () => {
      for (const name of [...this.#results.keys()]) {
        const value = this.values[name];
        // A cell clears what it declares before it starts, yet its query may read the old result.
        if (!this.#operations.outcomeOf(value) && !(midway && value === undefined))
          await this.#withdraw(name);
      }
      for (const [name, value] of Object.entries(this.values)) {
        const outcome = this.#operations.outcomeOf(value);
        if (outcome && outcome !== this.#results.get(name))
          await this.#publish(name, outcome, cell);
      }
    });
  }

  async #publish(name: string, outcome: Outcome, cell: Cell): Promise<void> {
    this.#results.set(name, outcome);
    this.#newTypes.set(name, `Askbook.Result<${rowType(outcome.answer)}>`);
    try {
      if (outcome.command.queries) {
        await this.#session.bindResult(name, outcome.answer);
        return;
      }
    } catch (error) {
      if (!(error instanceof AskbookError)) throw error;
      cell.print(
        'stderr',
        `The variable ${name} is set, but SQL cannot read it. ${error.message}\n`,
      );
    }
    await this.#session.unbindResult(name);
  }

  async #withdraw(name: string): Promise<void> {
    this.#results.delete(name);
    if (this.#newTypes.get(name)) this.#newTypes.delete(name);
    await this.#session.unbindResult(name);
  }
}
