import { Widget } from '@lumino/widgets';
import { button, element, message } from '../element.js';
import { OBSTACLES } from '../kernel/kernel-state.js';
import type { Answer } from '../protocol.js';
import { connectForm, type Source } from './connect-form.js';
import type { Conversation } from './conversation.js';
import type { DataLink } from './data-link.js';

interface Parts {
  readonly link: DataLink;
  readonly ask: (question: string) => void;
}

/** What can be done next, above the question box: start a kernel, connect data, or ask one of these. */
export class Prompts extends Widget {
  suggests = true;
  #conversation: Conversation | undefined;
  #pending = new AbortController();
  #form: HTMLFormElement | undefined;

  constructor(private readonly parts: Parts) {
    super();
    this.addClass('abx-prompts');
  }

  async refresh(conversation = this.#conversation): Promise<void> {
    if (conversation !== this.#conversation) this.#show();
    this.#conversation = conversation;
    this.#pending.abort();
    const { signal } = (this.#pending = new AbortController());
    if (!conversation) {
      this.#show();
      return;
    }
    const { channel } = conversation;
    const obstacle = OBSTACLES[channel.state];
    if (obstacle) {
      const label = { absent: 'Start the kernel', other: 'Switch to Askbook' }[
        channel.state as string
      ];
      const start = () => channel.startKernel().catch(console.warn);
      this.#show(status(obstacle.join(' ')), label ? button(label, 'main', start) : '');
      return;
    }
    if (conversation.isAsking) {
      this.#show();
      return;
    }
    if (channel.state === 'starting') {
      this.#show(status('Starting the kernel…'));
      return;
    }
    if (this.#form?.ariaBusy === 'true') return;
    const answer = await channel.run('suggest', {}, { signal });
    if (signal.aborted) return;
    if (answer.status === 'answered') this.#suggest(answer);
    else if (answer.code !== 'not-connected') this.offerConnection(answer.text);
    else if (!conversation.panel) this.offerConnection('No data is connected.');
    else
      this.offerConnection(
        "No data is connected. Run the notebook's %connect cell, or connect here.",
      );
  }

  /** Gives the field to type in. */
  offerConnection(reason: string): HTMLElement | null {
    const conversation = this.#conversation;
    const { link } = this.parts;
    if (!conversation) return null;
    const connect = async (source: Source) => {
      const cause = await link.connect(conversation, source);
      if (cause === undefined && conversation === this.#conversation) {
        this.#show();
        void this.refresh();
      }
      return cause;
    };
    // What has been typed into it stays.
    if (!this.#form) {
      const form = connectForm(connect, conversation.panel ? '' : link.last);
      this.#show(status(reason), form);
      this.#form = form;
    }
    return this.#form.querySelector('input');
  }

  #suggest({ choices = [], question }: Answer): void {
    if (!this.suggests || choices.length === 0) {
      this.#show();
      return;
    }
    const title = question ? `Follow up on “${question}”` : 'Try asking';
    // They are longer than follow-ups, and must leave the answers room.
    const hasAnswers = this.#conversation?.entries.some((entry) => entry.question);
    const shown = hasAnswers && !question ? choices.slice(0, 2) : choices;
    const chips = shown.map((choice) => button(choice, 'chip', () => this.parts.ask(choice)));
    const group = { class: 'abx-chips', role: 'group', 'aria-label': 'Suggested questions' };
    this.#show(element('p', { class: 'abx-hint', title }, title), element('div', group, ...chips));
  }

  #show(...content: (Node | string)[]): void {
    this.#form = undefined;
    this.node.replaceChildren(...content);
  }
}

const status = (text: string) => element('p', { role: 'status' }, ...message(text));
