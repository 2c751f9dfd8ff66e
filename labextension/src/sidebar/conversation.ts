import { PageConfig } from '@jupyterlab/coreutils';
import type { NotebookPanel } from '@jupyterlab/notebook';
import { Signal } from '@lumino/signaling';
import { outputOf, type Channel } from '../kernel/channel.js';
import { addStep, OUTPUT_VERSION, redactSecrets } from '../protocol.js';
import type { Answer, Output, PendingApproval, Replay, RunEvent, Step } from '../protocol.js';
import { FULL_ANALYSIS } from './full-analysis.js';
import type { Exchange } from './history.js';
import type { HistoryStore } from './history-store.js';

/** An exchange as the log shows it. It changes in place while its question is under way. */
export interface Entry extends Omit<Exchange, 'output' | 'replay' | 'place'> {
  output?: Output | undefined;
  replay?: Replay | undefined;
  approval?: PendingApproval | undefined;
}

const MOST_SHOWN = 50;

/** One workspace serves every folder that JupyterLab is started in. */
export const placeOf = (path: string) => `${PageConfig.getOption('serverRoot')}:${path}`;

/** What has been asked of one kernel: a notebook's, or the sidebar's own. */
export class Conversation {
  readonly changed = new Signal<this, void>(this);
  entries: Entry[];
  /** Given to each new entry, for a notebook that is made from it. */
  source: string | undefined;
  #place: string;
  #asking: AbortController | undefined;

  constructor(
    readonly channel: Channel,
    private readonly history: HistoryStore,
    readonly panel?: NotebookPanel,
  ) {
    this.#place = placeOf(panel?.context.path ?? '');
    this.entries = history.at(this.#place).slice(-MOST_SHOWN);
    panel?.context.pathChanged.connect((_, path) =>
      history.move(this.#place, (this.#place = placeOf(path))),
    );
    channel.forgot.connect(() => {
      if (channel.context.isDisposed) return;
      // After the answer that the kernel's end has cut short.
      setTimeout(() => {
        if (this.entries.at(-1)?.question)
          this.note('The kernel stopped. Later questions cannot follow up on those above.');
      });
    });
  }

  get isAsking(): boolean {
    return this.#asking !== undefined;
  }

  /** It shows at once, and goes to the kernel when `connected` has ended. */
  async ask(typed: string, connected: Promise<void>): Promise<void> {
    if (this.#asking) return;
    // Before it reaches the page, a pin or a model.
    const question = redactSecrets(typed.trim());
    const { signal } = (this.#asking = new AbortController());
    const steps: Step[] = [];
    const waiting = progress([{ label: 'Waiting for the kernel' }]);
    const entry: Entry = { question, output: waiting };
    const onEvent = (event: RunEvent) => {
      entry.approval = event.kind === 'approval' ? event.approval : undefined;
      if (event.kind === 'output') entry.output = event.output;
      else if (event.kind !== 'approval' && entry.output?.kind === 'progress') {
        addStep(steps, event);
        entry.output = progress([...steps]);
      }
      this.changed.emit();
    };
    this.#show(entry);
    await Promise.race([connected, new Promise((stop) => signal.addEventListener('abort', stop))]);
    const { source } = this;
    const [operation, input] =
      question === FULL_ANALYSIS ? ['analysis', {}] : ['ask', { question, deferPin: true }];
    const reply = await this.channel.call(operation, input, 'output', { signal, onEvent });
    this.#asking = undefined;
    const { replay } = reply.answer as Answer & { replay?: Replay };
    Object.assign(entry, { output: outputOf(reply), replay, source, approval: undefined });
    this.history.add({ ...entry, place: this.#place });
    this.changed.emit();
  }

  stop(): void {
    this.#asking?.abort();
  }

  note(note: string): void {
    this.history.add({ note, place: this.#place });
    this.#show({ note });
  }

  clear(): void {
    this.entries = this.#asking ? this.entries.filter(({ question }) => question).slice(-1) : [];
    this.history.clear(this.#place);
    this.changed.emit();
  }

  #show(entry: Entry): void {
    this.entries = [...this.entries, entry].slice(-MOST_SHOWN);
    this.changed.emit();
  }
}

function progress(steps: readonly Step[]): Output {
  return { version: OUTPUT_VERSION, kind: 'progress', steps };
}
