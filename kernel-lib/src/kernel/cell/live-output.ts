import { randomUUID } from 'node:crypto';
import { addStep, RUNNING_MIME } from '../../protocol/index.js';
import type {
  Answer,
  OperationEvent,
  PendingApproval,
  Running,
  Step,
} from '../../protocol/index.js';
import { renderAnswer, renderProgress } from '../../render/index.js';
import type { Content } from '../wire/message.js';
import type { Cell } from './cell.js';

/** Work that ends sooner shows no steps; longer work updates them no more often. */
const STEP_MS = 100;
/** A final answer that only waits for its pin to be saved takes the rows' place, and saves a chart. */
const ROWS_MS = 30;

/** One output that shows an operation's steps, then its rows, then its final answer. */
export class LiveOutput {
  readonly #cell: Cell;
  #steps: Step[] = [];
  #timer: NodeJS.Timeout | undefined;
  #hasRows = false;
  #approval: PendingApproval | undefined;
  /** Set while it is on the page, with the cell's count of outputs once it was added. */
  #shown: { id: string; place: number } | undefined;

  constructor(cell: Cell) {
    this.#cell = cell;
  }

  /** Starts on an operation, and returns the listener for its events. */
  follow(label: string, chart: boolean): (event: OperationEvent) => void {
    const steps: Step[] = (this.#steps = []);
    this.#hasRows = false;
    const showSteps = () => {
      this.#timer ??= this.#later(STEP_MS, () => renderProgress(steps[0] ? steps : [{ label }]));
    };
    this.#cancel();
    showSteps();
    return (event) => {
      if (steps !== this.#steps || event.kind === 'bytes') return;
      if (event.kind === 'answer') {
        this.#hasRows = true;
        this.#cancel();
        this.#timer = this.#later(ROWS_MS, () => renderAnswer(event.answer, { chart }));
      } else if (!this.#hasRows) {
        addStep(steps, event);
        showSteps();
      }
    };
  }

  /** Shows SQL that waits for a decision, or takes it away. */
  showApproval(approval: PendingApproval | undefined): void {
    this.#approval = approval;
    if (this.#cell.signal.aborted) return;
    this.#cancel();
    const steps = this.#steps;
    this.#timer = this.#later(0, () => renderProgress(steps));
  }

  /** Stops following, and leaves what is shown. */
  pause(): void {
    this.#cancel();
    this.#steps = [];
  }

  /** Shows the final answer, in place of the steps unless other output has come since. */
  finish(answer: Answer, { chart, last }: { chart: boolean; last: boolean }): void {
    const data = renderAnswer(answer, { chart });
    this.pause();
    if (this.#shown?.place === this.#cell.outputs) {
      this.#cell.update(data, this.#shown.id);
      this.#shown = undefined;
      return;
    }
    this.remove();
    if (last) this.#cell.result(data);
    else this.#cell.display(data);
  }

  remove(): void {
    this.pause();
    if (!this.#shown) return;
    // Jupyter cannot remove one output among several, only empty it.
    if (this.#shown.place === 1 && this.#cell.outputs === 1) this.#cell.clear(false);
    else this.#cell.update({ 'text/plain': '' }, this.#shown.id);
    this.#shown = undefined;
  }

  #later(delay: number, render: () => Content): NodeJS.Timeout {
    return setTimeout(() => {
      this.#timer = undefined;
      const running: Running = { version: 1, id: this.#cell.id, approval: this.#approval };
      const data = { ...render(), [RUNNING_MIME]: running };
      if (this.#shown) {
        this.#cell.update(data, this.#shown.id);
        return;
      }
      const id = randomUUID();
      this.#cell.display(data, id);
      this.#shown = { id, place: this.#cell.outputs };
    }, delay);
  }

  #cancel(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }
}
