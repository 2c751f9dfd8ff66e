import type { IThemeManager } from '@jupyterlab/apputils';
import { PanelWithToolbar } from '@jupyterlab/ui-components';
import { Signal } from '@lumino/signaling';
import { Widget } from '@lumino/widgets';
import { element } from '../element.js';
import { OBSTACLES } from '../kernel/kernel-state.js';
import { Composer } from './composer.js';
import type { Conversation } from './conversation.js';
import type { DataLink } from './data-link.js';
import { Log } from './log.js';
import type { NotebookWriter } from './notebook-writer.js';
import { Prompts } from './prompts.js';

export interface ChatParts {
  readonly themes: IThemeManager | null;
  readonly writer: NotebookWriter;
  readonly link: DataLink;
}

/** The sidebar's main section: the log, and the question box. */
export class Chat extends PanelWithToolbar {
  readonly composer: Composer;
  readonly prompts: Prompts;
  completes = true;
  readonly #log: Log;
  readonly #link: DataLink;
  /** Tells a screen reader of the outcome, and not of every step. */
  readonly #announcer = element('div', { class: 'abx-unseen', role: 'status' });
  #conversation: Conversation | undefined;
  #wasAsking = false;

  constructor({ link, ...parts }: ChatParts) {
    super();
    this.title.label = 'Chat';
    this.addClass('abx-chat');
    this.#link = link;
    const ask = (question: string) => {
      // What cannot be asked yet waits in the box.
      this.composer.focus(this.ask(question) ? undefined : question);
    };
    this.prompts = new Prompts({ link, ask });
    this.#log = new Log({ ...parts, ask });
    this.composer = new Composer({
      ask: (question) => this.ask(question),
      stop: () => this.#conversation?.stop(),
      runner: () => (this.completes ? this.#conversation?.channel : undefined),
      lastQuestion: () => this.#conversation?.entries.findLast((each) => each.question)?.question,
    });
    for (const part of [
      this.#log,
      this.prompts,
      this.composer,
      new Widget({ node: this.#announcer }),
    ])
      this.addWidget(part);
  }

  follow(conversation: Conversation | undefined): void {
    Signal.disconnectReceiver(this);
    this.#conversation = conversation;
    this.#wasAsking = conversation?.isAsking ?? false;
    conversation?.changed.connect(this.#draw, this);
    conversation?.channel.stateChanged.connect(this.#resume, this);
    conversation?.channel.news.connect(this.#suggest, this);
    this.#resume();
  }

  protected override onAfterShow(): void {
    this.#resume();
  }

  ask(question: string): boolean {
    const conversation = this.#conversation;
    if (!conversation || !this.#canAsk) return false;
    void conversation.ask(question, this.#link.resume(conversation));
    return true;
  }

  get #canAsk(): boolean {
    const conversation = this.#conversation;
    return !!conversation && !conversation.isAsking && !OBSTACLES[conversation.channel.state];
  }

  readonly #resume = (): void => {
    const conversation = this.#conversation;
    this.#draw();
    if (conversation?.channel.state !== 'ready') this.#suggest();
    else void this.#link.resume(conversation).then(this.#suggest);
  };

  readonly #suggest = (): void => {
    if (this.isVisible) void this.prompts.refresh(this.#conversation);
  };

  readonly #draw = (): void => {
    const isAsking = this.#conversation?.isAsking ?? false;
    const hadFocus = this.node.contains(document.activeElement);
    const form = this.#log.showEntries(this.#conversation);
    if (form) this.#announcer.textContent = 'SQL waits for your approval, above the question box.';
    // Such as from a button that has gone with its form.
    if (hadFocus && !this.node.contains(document.activeElement)) this.composer.focus();
    this.composer.setState({ isAsking, canAsk: this.#canAsk });
    if (isAsking === this.#wasAsking) return;
    this.#wasAsking = isAsking;
    const output = this.#conversation?.entries.at(-1)?.output;
    this.#announcer.textContent = output?.kind === 'answer' ? output.answer.text : '';
    this.#suggest();
  };
}
