import type { INotebookTracker, NotebookPanel } from '@jupyterlab/notebook';
import type { ServiceManager } from '@jupyterlab/services';
import { Signal } from '@lumino/signaling';
import type { Channels } from '../kernel/channels.js';
import { KERNEL_NAME } from '../kernel/kernel-state.js';
import { Conversation } from './conversation.js';
import type { HistoryStore } from './history-store.js';
import { startOwnKernel } from './own-kernel.js';

const UNWANTED_MS = 10 * 60_000;

interface Parts {
  readonly notebooks: INotebookTracker;
  readonly channels: Channels;
  readonly history: HistoryStore;
  readonly services: ServiceManager.IManager;
}

/** Chooses whom the sidebar talks to: the Askbook notebook last used, or else its own kernel. */
export class Conversations {
  readonly currentChanged = new Signal<this, void>(this);
  current: Conversation | undefined;
  /** Those of notebooks that run Askbook or once did, the most recently used last. */
  readonly #notebooks = new Map<NotebookPanel, Conversation>();
  #own: Conversation | undefined;
  #isWanted = false;
  #release: number | undefined;

  constructor(private readonly parts: Parts) {
    const { notebooks } = parts;
    const watch = (panel: NotebookPanel) => {
      panel.sessionContext.kernelChanged.connect(() => this.#choose());
      panel.context.ready.then(() => this.#choose(), console.warn);
      panel.disposed.connect(() => {
        this.#notebooks.get(panel)?.stop();
        this.#notebooks.delete(panel);
        this.#choose();
      });
    };
    notebooks.forEach(watch);
    notebooks.widgetAdded.connect((_, panel) => watch(panel));
    notebooks.currentChanged.connect(() => this.#choose());
    this.#choose();
  }

  /** No kernel is started for a sidebar that is out of sight, nor kept for long. */
  set isWanted(isWanted: boolean) {
    this.#isWanted = isWanted;
    clearTimeout(this.#release);
    if (!isWanted)
      this.#release = setTimeout(() => {
        this.#releaseOwn();
        this.#choose();
      }, UNWANTED_MS);
    this.#choose();
  }

  #choose(): void {
    const { notebooks, channels, history, services } = this.parts;
    notebooks.forEach((panel) => {
      if (this.#notebooks.has(panel) || !runsAskbook(panel)) return;
      const channel = channels.of(panel.sessionContext);
      this.#notebooks.set(panel, new Conversation(channel, history, panel));
    });
    const active = notebooks.currentWidget && this.#notebooks.get(notebooks.currentWidget);
    if (active?.panel) {
      this.#notebooks.delete(active.panel);
      this.#notebooks.set(active.panel, active);
    }
    const usable = [...this.#notebooks.values()].filter(({ panel }) => panel && runsAskbook(panel));
    let chosen = active ?? usable.at(-1);
    // A notebook that is still being read may turn out to be Askbook's.
    const isLoading = notebooks.find(({ context }) => !context.isReady) !== undefined;
    if (chosen) this.#releaseOwn();
    else if (this.#isWanted && !isLoading)
      this.#own ??= new Conversation(channels.of(startOwnKernel(services)), history);
    chosen ??= this.#own;
    if (chosen === this.current) return;
    this.current = chosen;
    this.currentChanged.emit();
  }

  #releaseOwn(): void {
    const own = this.#own;
    if (!own) return;
    this.#own = undefined;
    const { context } = own.channel;
    const end = () => {
      // Its answer is worth waiting for, but nobody could approve it now.
      if (own.entries.some(({ approval }) => approval)) own.stop();
      if (own.isAsking) return;
      // Disposed of while it starts, it would leave its kernel behind.
      context.ready.then(() => context.dispose(), console.warn);
    };
    own.changed.connect(end);
    end();
  }
}

function runsAskbook({ isDisposed, sessionContext, model }: NotebookPanel): boolean {
  const name = isDisposed ? '' : (sessionContext.session?.kernel?.name ?? model?.defaultKernelName);
  return name === KERNEL_NAME;
}
