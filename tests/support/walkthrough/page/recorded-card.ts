import { cardParts, chartHeight, html } from '../../../../kernel-lib/src/protocol/index.js';
import { liveTable } from '../../../../labextension/src/card/live-table.js';
import { Parts } from '../../../../labextension/src/card/parts.js';
import { breadcrumb } from '../../../../labextension/src/card/toolbar.js';
import { button, element } from '../../../../labextension/src/element.js';
import { drawChart, splitBars } from './draw-chart.js';
import { openMenu } from './menu.js';

/** The extension's card, with a recording where it would have a kernel. */
export class RecordedCard {
  #parts = new Parts();
  node = this.#parts.node;
  #trail = [];
  #sizes = new ResizeObserver(() => this.#drawChart());

  constructor(
    private scene,
    private showModels,
  ) {
    this.node.addEventListener('click', ({ target }) => this.#act(target.closest('[data-action]')));
  }

  show(output) {
    this.#trail = [{ crumb: this.scene.question, output, page: 0 }];
    this.#draw();
  }

  dispose() {
    this.#sizes.disconnect();
  }

  #draw() {
    const view = this.#trail.at(-1);
    const { answer, chart } = view.output;
    const room = { height: chart ? chartHeight(chart) : 0, hasKernel: false };
    // Without its origin, the table does not offer to load more rows.
    const table = answer && liveTable({ ...answer, origin: undefined }, view, room);
    const trail = breadcrumb(this.#trail);
    this.#parts.show([
      ...(trail ? [{ name: 'trail', content: html`<div data-part="trail">${trail}</div>` }] : []),
      // Its choices are questions that were not recorded.
      ...cardParts(view.output, { live: { table } }).filter(({ name }) => name !== 'choices'),
    ]);
    this.#sizes.disconnect();
    const frame = this.#drawChart();
    if (frame) this.#sizes.observe(frame);
  }

  #drawChart() {
    const frame = this.node.querySelector('[data-part=chart] .ab-chart');
    const { output } = this.#trail.at(-1);
    if (frame && drawChart(frame, output.chart) && output === this.scene.output)
      splitBars(frame, this.scene.drills, (bar, { offers }) => this.#offer(bar, offers));
    return frame;
  }

  #offer(bar, offers) {
    const take = ({ label, crumb, output }) =>
      button(label, 'chip', () => this.#goTo([...this.#trail, { crumb, output, page: 0 }]));
    const { true: breakdowns = [], false: others = [] } = Object.groupBy(
      offers,
      ({ kind }) => kind === 'breakdown',
    );
    openMenu(bar, 'Drill down', [
      ...others.map(take),
      element('p', {}, 'Break down by'),
      ...breakdowns.map(take),
    ]);
  }

  #act(control) {
    if (!control) return;
    const [view, number] = [this.#trail.at(-1), Number(control.value)];
    const { action } = control.dataset;
    if (action === 'models') return this.showModels(control);
    if (action === 'back') return this.#goTo(this.#trail.slice(0, number + 1));
    const isSame = view.sort?.column === number;
    if (action === 'sort')
      view.sort =
        isSame && view.sort.descending ? undefined : { column: number, descending: isSame };
    view.page = action === 'page' ? number : 0;
    this.#draw();
  }

  #goTo(trail) {
    this.#trail = trail;
    this.#draw();
    this.#parts.focus('[data-part=trail] nav', '.bar');
  }
}
