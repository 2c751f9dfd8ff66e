import type { IThemeManager } from '@jupyterlab/apputils';
import { CodeCell } from '@jupyterlab/cells';
import type { IRenderMime } from '@jupyterlab/rendermime';
import { Panel } from '@lumino/widgets';
import * as z from 'zod/mini';
import { AnswerCard } from './card/answer-card.js';
import { readOutput } from './card/read-output.js';
import { RunControls } from './controls/run-controls.js';
import { cellHost, cellOf, detachedHost, type NotebookLink } from './notebook/cell-host.js';
import { OUTPUT_MIME, RUNNING_MIME, type Running } from './protocol.js';

const running = z.object({
  version: z.literal(1),
  id: z.string(),
  approval: z.optional(
    z.object({ id: z.string(), sql: z.string(), problem: z.optional(z.string()) }),
  ),
});

/** The card as a cell's output. JupyterLab calls it again each time the kernel updates the output. */
export class OutputRenderer extends Panel implements IRenderMime.IRenderer {
  readonly #card: AnswerCard;
  #controls: RunControls | undefined;
  #running: Running | undefined;

  constructor(
    themes: IThemeManager | null,
    private readonly link?: NotebookLink,
  ) {
    super();
    this.addClass('abx-output');
    this.#card = new AnswerCard(themes, link ? cellHost(link, this) : detachedHost());
    this.addWidget(this.#card);
  }

  renderModel({ data }: IRenderMime.IMimeModel): Promise<void> {
    const output = readOutput(data[OUTPUT_MIME]);
    const text = data['text/plain'];
    if (output) this.#card.showOutput(output);
    else this.#card.showUnreadable(typeof text === 'string' ? text : '');
    this.#running = running.safeParse(data[RUNNING_MIME]).data;
    this.#showControls();
    return Promise.resolve();
  }

  protected override onAfterAttach(): void {
    cellOf(this)?.model.stateChanged.connect(this.#showControls, this);
    this.#showControls();
  }

  /** A notebook that was saved in mid-answer holds an output that nothing is running any more. */
  readonly #showControls = (): void => {
    const cell = cellOf(this);
    const isLive = cell instanceof CodeCell && cell.model.executionState === 'running';
    const channel = this.link?.channel;
    if (!this.#running || !isLive || !channel) {
      this.#controls?.dispose();
      this.#controls = undefined;
      return;
    }
    if (!this.#controls) {
      const stop = () => channel.send({ kind: 'cancel', id: this.#running?.id ?? '' });
      this.addWidget((this.#controls = new RunControls((message) => channel.send(message), stop)));
    }
    this.#controls.showApproval(this.#running.approval);
  };
}
