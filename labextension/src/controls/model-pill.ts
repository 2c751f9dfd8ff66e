import { Widget } from '@lumino/widgets';
import { element } from '../element.js';
import type { Channel, News } from '../kernel/channel.js';
import { modelLabel, type ModelIdentity } from '../protocol.js';
import { showModels } from './model-menu.js';

/** Names the model that a kernel would use, or the one that it has fallen back on. */
export class ModelPill extends Widget {
  readonly #button = element('button', { type: 'button', 'aria-haspopup': 'menu' });
  #channel: Channel | undefined;
  #turn = 0;

  constructor() {
    super();
    this.addClass('abx-model');
    this.hide();
    this.node.append(this.#button);
    this.#button.addEventListener('click', () => {
      if (this.#channel) void showModels(this.#channel, this.#button);
    });
  }

  follow(channel: Channel | undefined): void {
    this.#channel?.stateChanged.disconnect(this.#refresh, this);
    this.#channel?.news.disconnect(this.#hear, this);
    this.#channel = channel;
    channel?.stateChanged.connect(this.#refresh, this);
    channel?.news.connect(this.#hear, this);
    this.#refresh();
  }

  readonly #hear = (_: unknown, { operation, answeredBy }: News): void => {
    if (answeredBy) {
      this.#turn++;
      this.#name(answeredBy);
    } else if (operation !== 'ask') this.#refresh();
  };

  readonly #refresh = (): void => {
    const turn = ++this.#turn;
    if (this.#channel?.state !== 'ready') {
      this.hide();
      return;
    }
    void this.#channel.run('model', {}).then(({ model }) => {
      if (turn === this.#turn) this.#name(model);
    });
  };

  #name(model: ModelIdentity | null): void {
    this.#button.textContent = modelLabel(model);
    this.#button.title = `Language model: ${modelLabel(model)}. Choose another`;
    this.#button.dataset.where = model?.where ?? 'none';
    this.show();
  }
}
