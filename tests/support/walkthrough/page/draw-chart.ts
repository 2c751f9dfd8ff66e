import { chartSvg } from '../../../../kernel-lib/src/render/picture/chart-picture.js';

/** In a narrower frame the picture shrinks, since its labels would collide. */
const NARROWEST = 400;

/** Draws the picture that a notebook stores of a chart. False if the frame has it already. */
export function drawChart(frame, chart) {
  const { markup } = chartSvg(chart, Math.max(NARROWEST, frame.clientWidth));
  if (frame.drawn === markup) return false;
  frame.innerHTML = frame.drawn = markup;
  return true;
}

/** The picture has a series' bars in its last path. This makes a button of each. */
export function splitBars(frame, drills, onPick) {
  if (drills.length === 0) return;
  const bars = [...frame.querySelectorAll('path')].at(-1);
  const outlines = bars.getAttribute('d').split(/(?=M)/);
  const buttons = drills.map((drill, at) => {
    const bar = bars.cloneNode();
    const label = `Drill down into ${drill.name}`;
    const attributes = { d: outlines[at], class: 'bar', role: 'button', 'aria-label': label };
    for (const [name, value] of Object.entries(attributes)) bar.setAttribute(name, value);
    bar.tabIndex = 0;
    bar.addEventListener('click', () => onPick(bar, drill));
    bar.addEventListener('keydown', (event) => {
      if (event.key !== 'Enter' && event.key !== ' ') return;
      event.preventDefault();
      onPick(bar, drill);
    });
    return bar;
  });
  bars.replaceWith(...buttons);
}
