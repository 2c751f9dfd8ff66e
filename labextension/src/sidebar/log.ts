import { Panel, Widget } from '@lumino/widgets';
import { element } from '../element.js';
import type { Conversation, Entry } from './conversation.js';
import { EntryView, type EntryParts } from './entry-view.js';

const WELCOME =
  'Ask in plain words. You get the value, a chart and the SQL. Your data is only read.';

/** A conversation's entries. It follows the newest for as long as the reader has not scrolled away. */
export class Log extends Panel {
  readonly #entries = new Panel();
  readonly #views = new Map<Entry, EntryView>();
  readonly #welcome = new Widget({ node: element('p', { class: 'abx-welcome' }, WELCOME) });
  #follows = true;

  constructor(private readonly parts: EntryParts) {
    super();
    this.addClass('abx-log');
    this.node.tabIndex = 0;
    Object.assign(this.node, { role: 'region', ariaLabel: 'Conversation' });
    this.addWidget(this.#entries);
    this.addWidget(this.#welcome);
    // Whoever points or types in the log is reading it, and would lose their place.
    for (const type of ['wheel', 'pointerdown', 'keydown', 'touchmove'])
      this.node.addEventListener(type, () => (this.#follows = false), { passive: true });
    const sizes = new ResizeObserver(() => this.#follow());
    for (const { node } of [this, this.#entries]) sizes.observe(node);
  }

  /** Gives an approval's form if one has just appeared. */
  showEntries(conversation: Conversation | undefined): HTMLElement | undefined {
    const entries = conversation?.entries ?? [];
    this.#welcome.setHidden(entries.length > 0);
    for (const [entry, view] of this.#views) {
      if (entries.includes(entry)) continue;
      view.dispose();
      this.#views.delete(entry);
    }
    let form: HTMLElement | undefined;
    // Once a decision is made, its answer is what the reader waits for.
    if (this.node.querySelector('.abx-approval')) this.#follows = true;
    for (const entry of entries) {
      if (conversation && !this.#views.has(entry)) {
        const view = new EntryView(entry, conversation, this.parts);
        this.#views.set(entry, view);
        this.#entries.addWidget(view);
        this.#follows = true;
      }
      form = this.#views.get(entry)?.refresh() ?? form;
    }
    if (form) this.#follows = true;
    return form;
  }

  /** As far down as keeps the newest question in view, since an answer is read from its top. */
  #follow(): void {
    if (!this.#follows) return;
    const newest = this.#entries.widgets.at(-1)?.node;
    const needsReader = this.node.querySelector('.abx-approval');
    this.node.scrollTop = newest && !needsReader ? newest.offsetTop : this.node.scrollHeight;
  }
}
