import type { Session } from '../session/index.js';
import type { Approver } from './cell/approver.js';
import type { Cell } from './cell/cell.js';
import { reportError } from './cell/errors.js';
import type { Stdin } from './cell/stdin.js';
import { letHeapGrow } from './heap-policy.js';
import { findCommand } from './magics/commands.js';
import { helpText } from './magics/help.js';
import { checkMagic, runMagic, variablesOf } from './magics/run-magic.js';
import { splitCell, type Part } from './magics/split-cell.js';
import { Operations } from './results/operations.js';
import { Variables } from './results/variables.js';
import type { TypeScriptCells } from './typescript/typescript-cells.js';
import { textOf, type Content } from './wire/message.js';

const LONG_CELL = 100_000;

export interface Surroundings {
  readonly session: Session;
  readonly env: NodeJS.ProcessEnv;
  readonly stdin: Stdin;
  readonly approver: Approver;
  /** The cell that started the calling code. */
  readonly caller: () => Cell | undefined;
}

/** Runs cells, each a mix of magics and TypeScript, on one set of variables. */
export class Notebook {
  readonly operations: Operations;
  readonly variables: Variables;
  readonly #surroundings: Surroundings;
  #typescript: Promise<TypeScriptCells> | undefined;

  constructor(surroundings: Surroundings) {
    this.#surroundings = surroundings;
    this.operations = new Operations(surroundings.session);
    this.variables = new Variables(surroundings.session, this.operations);
  }

  split(code: string): Part[] {
    if (code.length > LONG_CELL) letHeapGrow();
    const names = this.operations.commands.map(({ name }) => name);
    return splitCell(code, names);
  }

  /** Loads the compiler at its first use. */
  typescript(): Promise<TypeScriptCells> {
    const { operations, variables } = this;
    if (!this.#typescript) letHeapGrow();
    return (this.#typescript ??= import('./typescript/typescript-cells.js').then(
      ({ TypeScriptCells }) =>
        new TypeScriptCells({ ...this.#surroundings, operations, variables }),
    ));
  }

  /** Returns the fields of a successful reply. */
  async run(cell: Cell, code: string): Promise<Content> {
    const topic = /^\s*%%?([\w-]+)\?\s*$/.exec(code)?.[1];
    const payload = [];
    if (topic) {
      const data = { 'text/plain': helpText(findCommand(this.operations.commands, topic)) };
      payload.push({ source: 'page', start: 0, data });
    } else await this.#runParts(cell, code);
    return { payload, user_expressions: await this.#evaluateExpressions(cell) };
  }

  async #runParts(cell: Cell, code: string): Promise<void> {
    const { operations, variables } = this;
    const scope = { operations, variables, ...this.#surroundings };
    const waiting = this.split(code);
    const magics = () => waiting.filter((part) => part.kind === 'magic');
    try {
      for (const magic of magics()) checkMagic(magic, code, operations.commands);
      for (let part; (part = waiting[0]); waiting.shift()) {
        cell.signal.throwIfAborted();
        const last = waiting.length === 1;
        if (part.kind === 'magic') await runMagic(part, scope, cell, last);
        else {
          // Blank lines stand for what is above, so that errors give the cell's line numbers.
          const above = code.slice(0, part.start).replace(/[^\n]/g, '');
          await (await this.typescript()).run(cell, above + code.slice(part.start, part.end), last);
          await variables.settle(cell);
        }
      }
    } catch (error) {
      // What the cell was to bind must not keep its value from an earlier run.
      const unset = magics().flatMap((magic) => variablesOf(magic, operations.commands));
      for (const name of unset) variables.remove(name);
      await variables.settle(cell);
      throw error;
    }
  }

  async #evaluateExpressions(cell: Cell): Promise<Content> {
    const values: [string, Content][] = [];
    for (const [name, code] of Object.entries(cell.request.content.user_expressions ?? {})) {
      try {
        const data = await (await this.typescript()).evaluate(cell, textOf(code));
        values.push([name, { status: 'ok', data, metadata: {} }]);
      } catch (error) {
        values.push([name, { status: 'error', ...reportError(error) }]);
      }
    }
    return Object.fromEntries(values);
  }
}
