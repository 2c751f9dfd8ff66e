import type { ISessionContext } from '@jupyterlab/apputils';
import { Token } from '@lumino/coreutils';
import { Channel } from './channel.js';

/** One channel for each session, shared by a notebook's cards, its toolbar and the sidebar. */
export class Channels {
  readonly #open = new WeakMap<ISessionContext, Channel>();

  of(context: ISessionContext): Channel {
    const channel = this.#open.get(context) ?? new Channel(context);
    this.#open.set(context, channel);
    return channel;
  }
}

export const IChannels = new Token<Channels>('askbook-labextension:IChannels');
