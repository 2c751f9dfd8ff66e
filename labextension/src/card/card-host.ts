import { showModels } from '../controls/model-menu.js';
import type { CardHost } from '../tokens.js';
import type { Channel } from '../kernel/channel.js';

type Place = Pick<CardHost, 'place' | 'ask' | 'insertCell' | 'insertAnswer'>;

export function cardHost(channel: Channel, place: Place): CardHost {
  return {
    ...place,
    get hasKernel() {
      return channel.state === 'ready';
    },
    changed: channel.stateChanged,
    run: (...call) => channel.run(...call),
    show: (...call) => channel.show(...call),
    showModels: (anchor) => void showModels(channel, anchor),
  };
}
