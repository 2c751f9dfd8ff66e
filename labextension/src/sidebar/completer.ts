import { element } from '../element.js';
import { recordsOf } from '../records.js';
import { redactSecrets } from '../protocol.js';
import type { OperationRunner } from '../tokens.js';

const PAUSE_MS = 80;
const LONGEST_ENDING = 80;

/** Offers metric names and values for the words before the cursor. */
export class Completer {
  readonly list = element('ul', {
    id: 'askbook-completions',
    class: 'abx-completions',
    role: 'listbox',
    'aria-label': 'Completions',
    hidden: '',
  });
  #options: { readonly text: string; readonly typed: string }[] = [];
  #active = -1;
  #pending = new AbortController();

  constructor(
    private readonly box: HTMLTextAreaElement,
    private readonly runner: () => OperationRunner | undefined,
  ) {
    box.setAttribute('aria-autocomplete', 'list');
    box.setAttribute('aria-controls', this.list.id);
    box.addEventListener('input', () => {
      this.close();
      const { signal } = this.#pending;
      setTimeout(() => void this.#offer(signal), PAUSE_MS);
    });
    for (const type of ['blur', 'click']) box.addEventListener(type, () => this.close());
  }

  /** Enter takes an option only once the arrows have picked one: otherwise it asks. */
  handle({ key, shiftKey }: KeyboardEvent): boolean {
    const count = this.#options.length;
    if (/^(ArrowLeft|ArrowRight|Home|End)$/.test(key)) this.close();
    if (this.list.hidden || shiftKey) return false;
    if (key === 'ArrowDown') this.#activate((this.#active + 1) % count);
    else if (key === 'ArrowUp') this.#activate((Math.max(this.#active, 0) + count - 1) % count);
    else if (key === 'Tab' || (key === 'Enter' && this.#active >= 0))
      this.#accept(Math.max(this.#active, 0));
    else if (key === 'Escape') this.close();
    else return false;
    return true;
  }

  close(): void {
    this.#pending.abort();
    this.#pending = new AbortController();
    this.list.hidden = true;
    this.#active = -1;
    this.box.removeAttribute('aria-activedescendant');
  }

  async #offer(signal: AbortSignal): Promise<void> {
    const before = this.box.value.slice(0, this.box.selectionStart);
    if (redactSecrets(before) !== before) return;
    const text = before.slice(-LONGEST_ENDING);
    const answer = await this.runner()?.run('complete', { text }, { signal });
    if (signal.aborted || !answer?.rows.length) return;
    const records = recordsOf(answer);
    this.#options = records.map(({ text = '', typed = '' }) => ({ text, typed }));
    const items = records.map(({ text, kind }, at) => {
      const item = element(
        'li',
        { id: `${this.list.id}-${at}`, role: 'option', 'aria-selected': 'false' },
        element('span', { dir: 'auto' }, text),
        element('span', { class: 'abx-detail' }, kind),
      );
      item.addEventListener('mousedown', (event) => {
        event.preventDefault();
        this.#accept(at);
      });
      return item;
    });
    this.list.replaceChildren(...items);
    this.list.hidden = false;
  }

  #activate(active: number): void {
    this.#active = active;
    [...this.list.children].forEach((item, at) => (item.ariaSelected = String(at === active)));
    this.box.setAttribute('aria-activedescendant', `${this.list.id}-${active}`);
  }

  #accept(at: number): void {
    const { text = '', typed = '' } = this.#options[at] ?? {};
    const end = this.box.selectionStart;
    this.box.setRangeText(`${text} `, end - typed.length, end, 'end');
    this.close();
  }
}
