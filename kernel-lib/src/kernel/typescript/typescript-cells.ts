import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Converter } from 'tslab/dist/converter.js';
import type { Executor } from 'tslab/dist/executor.js';
import type { Cell } from '../cell/cell.js';
import type { Content } from '../wire/message.js';
import { Compiler } from './compiler.js';
import { helperDeclaration } from './helper-calls.js';
import { Helpers, type HelperScope } from './helpers.js';
import { interruptibleAwait } from './interruptible-await.js';
import { loadTslab } from './load-tslab.js';
import { AWAIT_HOOK } from './rewrite.js';

/** Runs TypeScript through tslab. */
export class TypeScriptCells {
  readonly compiler: Compiler;
  readonly #helpers: Helpers;
  readonly #executor: Executor;
  readonly #values: Record<string, unknown>;
  /** Of the code that ran last: the variable that holds its last value, and what it threw. */
  #last: { name?: string | undefined; error?: unknown } = {};

  constructor(scope: HelperScope) {
    const { operations, variables, caller } = scope;
    const tslab = loadTslab();
    this.#helpers = new Helpers(scope);
    this.compiler = new Compiler(
      tslab,
      variables,
      operations.commands.map(helperDeclaration).join('\n'),
    );
    // The executor uses these two methods to run a cell.
    const node = {
      convert: (_declarations, code) => {
        const result = this.compiler.compile(code);
        this.#last.name = result.lastExpressionVar;
        return result;
      },
      addModule: (...module) => (this.compiler.addModule(...module), []),
    } satisfies Partial<Converter> as unknown as Converter;
    const report = (error: unknown) => (this.#last.error = error);
    const converters = { node, browser: node, close: () => undefined };
    this.#executor = tslab.executor.createExecutor(process.cwd(), converters, {
      log: report,
      error: report,
    });
    // In place of tslab's own store, a proxy that makes a loop over a variable many times slower.
    this.#values = variables.values;
    Object.assign(Reflect.get(globalThis, '__tslab__') as object, { exports: this.#values });
    Object.assign(globalThis, this.#helpers.globals(), {
      [AWAIT_HOOK]: interruptibleAwait(() => caller()?.signal),
    });
    // What `import { display } from 'tslab'` writes to.
    tslab.jupyter.lastWriteDisplayData = ({ data, transient }, update) => {
      const id = transient.display_id;
      if (update && id) caller()?.update(data, id);
      else caller()?.display(data, id);
    };
  }

  /** Shows the code's last value only if it ends the cell. */
  run(cell: Cell, code: string, last: boolean): Promise<void> {
    return this.#helpers.during(cell, async () => {
      const { value } = await this.#execute(cell, code);
      const shown = this.#helpers.isCall(value) ? await value : value;
      return last ? shown : undefined;
    });
  }

  async evaluate(cell: Cell, code: string): Promise<Content> {
    return this.#helpers.render((await this.#execute(cell, code)).value);
  }

  /** The value is wrapped so that a promise is not waited for unasked. */
  async #execute(cell: Cell, code: string): Promise<{ value: unknown }> {
    // Lets in an interrupt that came while the compiler loaded.
    await nextTurn();
    cell.signal.throwIfAborted();
    const interrupt = () => this.#executor.interrupt();
    cell.signal.addEventListener('abort', interrupt);
    this.#last = {};
    const succeeded = await this.#executor
      .execute(code)
      .finally(() => cell.signal.removeEventListener('abort', interrupt));
    const { name = '', error } = this.#last;
    const value = this.#values[name];
    Reflect.deleteProperty(this.#values, name);
    if (succeeded) return { value };
    // While code runs without pause, Node takes the signal itself and throws this.
    if ((error as NodeJS.ErrnoException | undefined)?.code === 'ERR_SCRIPT_EXECUTION_INTERRUPTED') {
      cell.interrupt();
    }
    cell.signal.throwIfAborted();
    throw error;
  }
}
