import type { IStateDB } from '@jupyterlab/statedb';
import * as z from 'zod/mini';
import { OBSTACLES } from '../kernel/kernel-state.js';
import type { Source } from './connect-form.js';
import { placeOf, type Conversation } from './conversation.js';
import type { NotebookWriter } from './notebook-writer.js';

const stored = z.object({ version: z.literal(1), source: z.string() });

/** Connects a conversation's kernel to data, and the sidebar's own kernel again after a reload. */
export class DataLink {
  readonly #key = `askbook:source:${placeOf('')}`;
  readonly #resumed = new WeakMap<Conversation, Promise<void>>();
  last: string | undefined;

  constructor(
    private readonly state: IStateDB,
    private readonly writer: NotebookWriter,
  ) {}

  async load(): Promise<void> {
    const found = await this.state.fetch(this.#key).catch(() => undefined);
    this.last = stored.safeParse(found).data?.source;
  }

  /** Gives the cause of a failure. */
  async connect(conversation: Conversation, { secret, plain }: Source) {
    const { channel, panel } = conversation;
    const answer = await channel.run('connect', { sources: [secret] });
    if (answer.status !== 'answered') return answer.text;
    conversation.note([answer.text, ...answer.notices].join('\n'));
    if (panel) {
      if (plain) await this.writer.insertConnect(panel, plain);
      return undefined;
    }
    conversation.source = this.last = plain;
    await (plain
      ? this.state.save(this.#key, { version: 1, source: plain })
      : this.state.remove(this.#key));
    return undefined;
  }

  /** Ends once the sidebar's own kernel has the data that it had last time, or cannot have it. */
  resume(conversation: Conversation): Promise<void> {
    const { channel, panel } = conversation;
    if (panel || OBSTACLES[channel.state]) return Promise.resolve();
    let resumed = this.#resumed.get(conversation);
    if (resumed) return resumed;
    const forget = () => {
      this.#resumed.delete(conversation);
      channel.forgot.disconnect(forget);
    };
    channel.forgot.connect(forget);
    this.#resumed.set(conversation, (resumed = this.#reconnect(conversation)));
    return resumed;
  }

  async #reconnect(conversation: Conversation): Promise<void> {
    const { channel } = conversation;
    const source = this.last;
    conversation.source = undefined;
    if (!source) return;
    const { status, text } = await channel.run('connect', { sources: [source] });
    if (status === 'answered') conversation.source = source;
    else if (channel.state === 'ready') conversation.note(`${source} is not connected. ${text}`);
  }
}
