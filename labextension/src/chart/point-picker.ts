import type * as Plotly from 'plotly.js';
import { element } from '../element.js';
import type { Chart, Series } from '../protocol.js';
import { pointLines } from './point-text.js';

export interface PickedPoint {
  readonly chart: Chart;
  readonly series: Series;
  readonly at: number;
  /** Where it is in the window. */
  readonly spot: { readonly x: number; readonly y: number };
}

/** Plotly's types lack this part of its interface. */
interface Hovering {
  hover(frame: HTMLElement, points: object[], subplot: string): void;
  unhover(frame: HTMLElement): void;
}

const HINT = 'Arrow keys move between values, and Enter drills down.';

/** Lets the pointer or the keyboard pick a bar, point or slice. */
export class PointPicker {
  readonly #spoken = element('span', { class: 'ab-point', 'aria-live': 'polite' });
  #drawn: { chart: Chart; plotly: typeof Plotly } | undefined;
  #trace = 0;
  #at = -1;

  constructor(
    private readonly frame: HTMLElement,
    private readonly onPick: (picked: PickedPoint) => void,
  ) {
    frame.tabIndex = 0;
    frame.setAttribute('role', 'application');
    frame.setAttribute('aria-description', HINT);
    frame.after(this.#spoken);
    frame.addEventListener('keydown', (event) => this.#press(event));
    frame.addEventListener('blur', () => this.#highlight(false));
  }

  /** Plotly gives the frame its events at the first drawing. */
  follow(chart: Chart, plotly: typeof Plotly): void {
    if (!this.#drawn) {
      (this.frame as Plotly.PlotlyHTMLElement).on('plotly_click', ({ points: [point], event }) => {
        if (!point || event.button > 0) return;
        [this.#trace, this.#at] = [point.curveNumber, point.pointNumber];
        this.frame.focus({ preventScroll: true });
        this.#pick({ x: event.clientX, y: event.clientY });
      });
    }
    this.#drawn = { chart, plotly };
  }

  #traces() {
    const panels = this.#drawn?.chart.panels ?? [];
    return panels.flatMap((panel, axis) => panel.series.map((series) => ({ panel, axis, series })));
  }

  #press(event: KeyboardEvent): void {
    const { key } = event;
    const traces = this.#traces();
    if (event.target !== this.frame || event.shiftKey || event.ctrlKey || event.metaKey) return;
    if (traces.length === 0 || !/^(Arrow\w+|Home|End|Enter| )$/.test(key)) return;
    event.preventDefault();
    const isEnter = key === 'Enter' || key === ' ';
    const step = /Left|Up/.test(key) ? -1 : 1;
    const across = this.#drawn?.chart.horizontal ? /Left|Right/ : /Up|Down/;
    const changesSeries = traces.length > 1 && across.test(key);
    if (changesSeries) this.#trace = (this.#trace + step + traces.length) % traces.length;

    const values = traces[this.#trace]?.series.y ?? [];
    const places = [...values.keys()].filter((at) => values[at] !== null);
    const from = isEnter || changesSeries ? this.#at : this.#at + step;
    const next =
      step > 0
        ? (places.find((at) => at >= from) ?? places.at(-1))
        : (places.findLast((at) => at <= from) ?? places[0]);
    this.#at = (key === 'Home' ? places[0] : key === 'End' ? places.at(-1) : next) ?? -1;
    this.#highlight(true);
    if (!isEnter) return;
    const box = (this.frame.querySelector('.hovertext') ?? this.frame).getBoundingClientRect();
    this.#pick({ x: box.left + box.width / 2, y: box.top + box.height / 2 });
  }

  #highlight(isOn: boolean): void {
    const trace = this.#traces()[this.#trace];
    if (!this.#drawn || !trace || this.#at < 0 || !this.frame.isConnected) return;
    const { chart, plotly } = this.#drawn;
    const { panel, series, axis } = trace;
    const wasOn = this.#spoken.textContent !== '';
    const lines = isOn ? pointLines(chart, panel, series)(this.#at) : [];
    this.#spoken.textContent = lines.map((line) => line.join(': ')).join(', ');
    if (!isOn && !wasOn) return;
    const { Fx } = plotly as unknown as { Fx: Hovering };
    const number = axis === 0 ? '' : axis + 1;
    if (chart.kind === 'pie') {
      const pull = series.y.map((_, at) => (isOn && at === this.#at ? 0.08 : 0));
      void plotly.restyle(this.frame, { pull: [pull] } as Plotly.Data);
    } else if (isOn) {
      const point = { curveNumber: this.#trace, pointNumber: this.#at };
      Fx.hover(this.frame, [point], chart.horizontal ? `x${number}y` : `xy${number}`);
    } else Fx.unhover(this.frame);
  }

  #pick(spot: PickedPoint['spot']): void {
    const series = this.#traces()[this.#trace]?.series;
    if (this.#drawn && series)
      this.onPick({ chart: this.#drawn.chart, series, at: this.#at, spot });
  }
}
