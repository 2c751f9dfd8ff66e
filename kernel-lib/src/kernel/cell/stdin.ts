import pLimit from 'p-limit';
import type { Wire } from '../wire/wire.js';
import type { Cell } from './cell.js';
import { CellError } from './errors.js';

/** Asks the person at the notebook, one prompt at a time. */
export class Stdin {
  readonly #wire: Wire;
  readonly #inTurn = pLimit(1);
  #waiting: ((value: string) => void) | undefined;

  constructor(wire: Wire) {
    this.#wire = wire;
  }

  async read(cell: Cell, prompt: string, password: boolean): Promise<string> {
    if (cell.request.content.allow_stdin === false) {
      throw new CellError(
        'StdinNotAllowed',
        'Nobody can answer input() in this run. Take the value from a parameter or from process.env.',
      );
    }
    return this.#inTurn(() => this.#prompt(cell, prompt, password));
  }

  receive(value: string): void {
    this.#waiting?.(value);
    this.#waiting = undefined;
  }

  #prompt({ signal, request }: Cell, prompt: string, password: boolean): Promise<string> {
    signal.throwIfAborted();
    return new Promise((resolve, reject) => {
      const abort = () => reject(signal.reason as Error);
      signal.addEventListener('abort', abort);
      this.#waiting = (value) => {
        signal.removeEventListener('abort', abort);
        resolve(value);
      };
      this.#wire.requestInput(request, { prompt, password });
    });
  }
}
