import { AsyncLocalStorage } from 'node:async_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import { redactSecrets } from '../protocol/index.js';
import { Cell } from './cell/cell.js';
import { reportError } from './cell/errors.js';
import { History } from './history.js';
import { textOf, type Content } from './wire/message.js';
import type { Request, Wire } from './wire/wire.js';

/** After an error, "Run all" may still be sending cells: wait until none has come for this long. */
const STRAGGLER_MS = 40;

/** Runs execute requests one at a time. */
export class ExecuteQueue {
  readonly history = new History();
  /** The cell that is running now. */
  running: Cell | undefined;
  readonly #wire: Wire;
  readonly #run: (cell: Cell, code: string) => Promise<Content>;
  readonly #waiting: Request[] = [];
  readonly #origin = new AsyncLocalStorage<Cell>();
  #latest: Cell | undefined;
  #count = 0;

  /** `run` returns the fields that a successful reply adds, and throws the cell's error. */
  constructor(wire: Wire, run: (cell: Cell, code: string) => Promise<Content>) {
    this.#wire = wire;
    this.#run = run;
  }

  /** The cell that started the calling code, even if that cell has ended since. */
  get caller(): Cell | undefined {
    return this.#origin.getStore() ?? this.#latest;
  }

  add(request: Request): void {
    this.#waiting.push(request);
    if (!this.running) void this.#drain();
  }

  async #drain(): Promise<void> {
    for (let next; (next = this.#waiting.shift());) await this.#execute(next);
    this.running = undefined;
  }

  async #execute(request: Request): Promise<void> {
    const { header, content } = request;
    const code = textOf(content.code);
    const input = redactSecrets(code);
    const stored = content.silent !== true && content.store_history !== false;
    const cell = new Cell(this.#wire, request, stored ? ++this.#count : this.#count);
    this.running = cell;
    if (content.silent !== true) this.#latest = cell;
    this.#wire.status('busy', header);
    cell.publish('execute_input', { code: input, execution_count: cell.count });
    let reply: Content;
    let abandoned: Request[] = [];
    try {
      reply = { status: 'ok', ...(await this.#origin.run(cell, () => this.#run(cell, code))) };
    } catch (error) {
      const report = reportError(error);
      cell.publish('error', report);
      reply = { status: 'error', ...report };
      if (content.silent !== true && content.stop_on_error !== false) {
        abandoned = await this.#takeWaiting();
      }
    }
    if (stored) this.history.add({ line: cell.count, input, output: cell.resultText });
    this.#finish(request, reply);
    for (const skipped of abandoned) {
      this.#wire.status('busy', skipped.header);
      this.#finish(skipped, { status: 'aborted' });
    }
  }

  async #takeWaiting(): Promise<Request[]> {
    for (let seen = -1; seen !== this.#waiting.length;) {
      seen = this.#waiting.length;
      await sleep(STRAGGLER_MS);
    }
    return this.#waiting.splice(0);
  }

  #finish(request: Request, reply: Content): void {
    this.#wire.reply(request, { ...reply, execution_count: this.#count });
    this.#wire.status('idle', request.header);
  }
}
