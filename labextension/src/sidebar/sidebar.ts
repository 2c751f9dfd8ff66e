import { SidePanel } from '@jupyterlab/ui-components';
import { AccordionPanel, Widget } from '@lumino/widgets';
import { ModelPill } from '../controls/model-pill.js';
import { element } from '../element.js';
import { askbookIcon } from '../icon.js';
import { Catalog } from './catalog.js';
import { Chat, type ChatParts } from './chat.js';
import type { Conversations } from './conversations.js';

export class Sidebar extends SidePanel {
  readonly chat: Chat;
  readonly catalog: Catalog;
  readonly #pill = new ModelPill();
  readonly #name = element('h2', {}, 'Askbook');
  #conversations: Conversations | undefined;

  constructor(parts: ChatParts) {
    super();
    this.id = 'askbook-sidebar';
    this.addClass('abx-sidebar');
    Object.assign(this.title, { icon: askbookIcon, caption: 'Askbook' });
    Object.assign(this.node, { role: 'region', ariaLabel: 'Askbook' });
    this.header.addWidget(new Widget({ node: this.#name }));
    this.header.addWidget(this.#pill);
    this.chat = new Chat(parts);
    this.catalog = new Catalog((question) => {
      this.open(this.chat);
      this.chat.composer.focus(question);
    });
    this.addWidget(this.chat);
    this.addWidget(this.catalog);
    if (this.content instanceof AccordionPanel) this.content.collapse(1);
  }

  /** Given once JupyterLab has restored its notebooks. */
  start(conversations: Conversations): void {
    this.#conversations = conversations;
    conversations.currentChanged.connect(() => this.#follow());
    this.#follow();
  }

  open(section: Chat | Catalog): void {
    if (this.content instanceof AccordionPanel) this.content.expand(this.widgets.indexOf(section));
  }

  protected override onAfterShow(): void {
    this.#follow();
  }

  protected override onAfterHide(): void {
    if (this.#conversations) this.#conversations.isWanted = false;
  }

  protected override onActivateRequest(): void {
    this.chat.composer.focus();
  }

  /** Out of sight it asks nothing of any kernel, which would otherwise open the project's data. */
  #follow(): void {
    if (!this.#conversations || !this.isVisible) return;
    this.#conversations.isWanted = true;
    const conversation = this.#conversations.current;
    conversation?.panel?.title.changed.connect(this.#rename, this);
    this.#rename();
    this.#pill.follow(conversation?.channel);
    this.chat.follow(conversation);
    this.catalog.follow(conversation?.channel);
  }

  readonly #rename = (): void => {
    const label = this.#conversations?.current?.panel?.title.label;
    this.#name.textContent = label ?? 'Askbook';
    this.#name.title = label ? `Shares the kernel of ${label}` : 'The sidebar has its own kernel';
  };
}
