import { AskbookError } from '../../protocol/index.js';
import type { Session } from '../../session/index.js';
import type { Cell } from '../cell/cell.js';
import { usageError } from '../cell/errors.js';
import type { Operations, Origin } from './operations.js';
import { rowType, withUniqueNames } from './result.js';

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
  readonly #session: Session;
  readonly #operations: Operations;
  #values = Object.create(null) as Record<string, unknown>;
  /** The variables that held a result when last looked at. */
  readonly #results = new Map<string, Origin>();
  /** Types that the compiler has not been told yet. Null takes the variable away. */
  readonly #newTypes = new Map<string, string | null>();

  constructor(session: Session, operations: Operations) {
    this.#session = session;
    this.#operations = operations;
  }

  /** Moves the values into the compiler's scope, once there is one. */
  moveTo(scope: Record<string, unknown>): void {
    this.#values = Object.assign(scope, this.#values);
  }

  set(name: string, value: unknown): void {
    this.#values[name] = value;
  }

  remove(name: string): void {
    Reflect.deleteProperty(this.#values, name);
    this.#newTypes.set(name, null);
  }

  takeNewTypes(): [name: string, type: string | null][] {
    const types = [...this.#newTypes];
    this.#newTypes.clear();
    return types;
  }

  /** Types each variable that now holds a result, and lets SQL read it. */
  async publish(cell: Cell): Promise<void> {
    for (const [name, value] of Object.entries(this.#values)) {
      const origin = this.#operations.originOf(value);
      const before = this.#results.get(name);
      // tslab keeps a cell's last value in a variable of its own.
      if (!origin || origin === before || name.startsWith('tsLastExpr')) continue;
      this.#results.set(name, origin);
      this.#newTypes.set(name, `Askbook.Result<${rowType(origin.answer)}>`);
      try {
        if (origin.command.queries) {
          await this.#session.bindResult(name, withUniqueNames(origin.answer));
        } else if (before) await this.#session.unbindResult(name);
      } catch (error) {
        if (!(error instanceof AskbookError)) throw error;
        await this.#session.unbindResult(name);
        cell.print(
          'stderr',
          `The variable ${name} is set, but SQL cannot read it. ${error.message}\n`,
        );
      }
    }
  }

  /** Also withdraws from SQL each result whose variable has lost it. */
  async settle(cell: Cell): Promise<void> {
    for (const name of [...this.#results.keys()]) {
      if (this.#operations.originOf(this.#values[name])) continue;
      this.#results.delete(name);
      if (this.#newTypes.get(name)) this.#newTypes.delete(name);
      await this.#session.unbindResult(name);
    }
    await this.publish(cell);
  }
}
