import type { DateTime } from 'luxon';
import type { Backtest } from '../../../analysis/index.js';
import { periodFormatter } from '../../../protocol/index.js';
import { counted } from '../../../semantic/index.js';
import type { Extent } from '../extent.js';
import { cellOf, later } from '../periods.js';
import type { Histories } from './history.js';
import type { Outlook } from './outlook.js';
import type { Timeline } from './timeline.js';

export interface Result extends Histories {
  readonly extent: Extent;
  readonly timeline: Timeline;
  readonly outlooks: readonly Outlook[];
  readonly test: Backtest | undefined;
}

/** The first period that is shown. */
export const firstShown = ({ origin, firstAsked }: Timeline) => Math.max(origin, firstAsked);

export function periodName(
  { period, timeline }: Result,
  start?: DateTime,
  grain = timeline.grain,
): string {
  const cell = start ? cellOf(start, grain) : '';
  const column = { ...period, grain, type: 'date' } as const;
  return periodFormatter(column, [cell])(cell)
    .replace('Week', 'the week')
    .replace(/T(\d\d:\d\d):00/, ' $1');
}

export function spanName(result: Result, from: number, before: number): string {
  const { starts, grain } = result.timeline;
  const [start, final] = [starts[from], starts[before - 1]];
  if (before - from === 1 || !final) return periodName(result, start);
  const unit = grain === 'week' ? 'day' : grain === 'quarter' ? 'month' : grain;
  const end = later(later(final, grain), unit, -1);
  const [first, last] = [start, end].map((each) => periodName(result, each, unit));
  return `the ${counted(before - from, grain)} from ${first} to ${last}`;
}
