import type { IThemeManager } from '@jupyterlab/apputils';
import { Widget } from '@lumino/widgets';
import { ChartView } from '../chart/chart-view.js';
import { cardHtml, cardParts, html, type CardPart, type Html, type Output } from '../protocol.js';

/** An answer, or the steps towards one. An update keeps every part that has not changed. */
export class AnswerCard extends Widget {
  readonly #card = this.node.appendChild(toElement(cardHtml([])));
  #parts = new Map<string, { markup: string; element: HTMLElement }>();
  #chart: ChartView | undefined;

  constructor(themes: IThemeManager | null) {
    super();
    this.addClass('ab-output');
    // Disposing of a widget disconnects it.
    themes?.themeChanged.connect(() => this.#chart?.refresh(), this);
  }

  showOutput(output: Output): void {
    this.#showParts(cardParts(output));
    if (output.kind !== 'progress' && output.chart) this.#chart?.show(output.chart);
  }

  /** For an output that is damaged, or that a later release wrote. */
  showUnreadable(text: string): void {
    const notice =
      'This release of Askbook cannot draw this output. Update it, or run the cell again.';
    const content = html`<div>
      <p class="ab-notice">${notice}</p>
      <pre>${text}</pre>
    </div>`;
    this.#showParts([{ name: 'unreadable', content }]);
  }

  override dispose(): void {
    this.#chart?.dispose();
    super.dispose();
  }

  #showParts(parts: readonly CardPart[]): void {
    const before = this.#parts;
    this.#parts = new Map(
      parts.map(({ name, content }) => {
        const old = before.get(name);
        const { markup } = content;
        return [name, old?.markup === markup ? old : { markup, element: toElement(content) }];
      }),
    );
    for (const [name, part] of before) if (this.#parts.get(name) !== part) part.element.remove();
    // Moving an element would lose its scroll position and focus, so only new ones are inserted.
    [...this.#parts.values()].forEach(({ element }, at) => {
      if (element.parentNode === this.#card) return;
      this.#card.insertBefore(element, this.#card.children[at] ?? null);
    });

    const frame = this.#card.querySelector<HTMLElement>('.ab-chart');
    if (frame === this.#chart?.frame) return;
    this.#chart?.dispose();
    this.#chart = frame ? new ChartView(frame) : undefined;
  }
}

function toElement({ markup }: Html): HTMLElement {
  const template = document.createElement('template');
  template.innerHTML = markup;
  return template.content.firstElementChild as HTMLElement;
}
