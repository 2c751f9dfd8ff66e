import { cardHtml, type CardPart, type Html } from '../protocol.js';

/** The card's sections on the page. An update keeps every one that has not changed. */
export class Parts {
  readonly node = toElement(cardHtml([]));
  #shown = new Map<string, { markup: string; element: HTMLElement }>();

  show(parts: readonly CardPart[]): void {
    const focused = controlSelector(this.node);
    const scrolled = this.node.querySelector('.ab-table')?.scrollLeft;
    const before = this.#shown;
    this.#shown = new Map(
      parts.map(({ name, content }) => {
        const old = before.get(name);
        const { markup } = content;
        return [name, old?.markup === markup ? old : { markup, element: toElement(content) }];
      }),
    );
    for (const [name, part] of before) if (this.#shown.get(name) !== part) part.element.remove();
    // Moving an element would lose its scroll position and focus, so only new ones are inserted.
    [...this.#shown.values()].forEach(({ element }, at) => {
      if (element.parentNode === this.node) return;
      this.node.insertBefore(element, this.node.children[at] ?? null);
    });

    if (scrolled) this.node.querySelector('.ab-table')?.scrollTo({ left: scrolled });
    if (focused && !this.node.contains(document.activeElement)) this.focus(focused, '.ab-table');
  }

  /** Focuses the first of these that the card has. */
  focus(...selectors: string[]): void {
    const found = selectors.map((selector) => this.node.querySelector<HTMLElement>(selector));
    found.find(Boolean)?.focus({ preventScroll: true });
  }
}

/** Finds the focused control again once its section has been replaced. */
function controlSelector(card: HTMLElement): string | undefined {
  const active = document.activeElement;
  if (!(active instanceof HTMLElement) || !card.contains(active)) return undefined;
  const names = ['data-action', active.hasAttribute('name') ? 'name' : 'value'];
  const tests = names.filter((name) => active.hasAttribute(name));
  return (
    tests.map((name) => `[${name}="${active.getAttribute(name) ?? ''}"]`).join('') || '.ab-table'
  );
}

function toElement({ markup }: Html): HTMLElement {
  const template = document.createElement('template');
  template.innerHTML = markup;
  return template.content.firstElementChild as HTMLElement;
}
