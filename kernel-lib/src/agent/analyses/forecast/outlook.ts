import { setImmediate } from 'node:timers/promises';
import { backtest, endsWithBreak, FEWEST_VALUES, forecast, sum } from '../../../analysis/index.js';
import type { Backtest, Forecast } from '../../../analysis/index.js';
import { formatCell } from '../../../protocol/index.js';
import { firstOf } from '../../../semantic/index.js';
import type { Desk } from '../analysis.js';
import type { Extent } from '../extent.js';
import type { GroupHistory, Histories } from './history.js';
import { tooShort, type Timeline } from './timeline.js';

/** One group's forecast of every period from the origin on. */
export interface Outlook extends GroupHistory {
  /** Empty where there are no groups. */
  readonly name: string;
  readonly forecast: Forecast;
  readonly backtest: Backtest | undefined;
}

const MOST_NAMED = 5;

/** The largest first. A group with too little history is left out, and named in a notice. */
export async function forecastGroups(
  { groups, groupColumns }: Histories,
  timeline: Timeline,
  extent: Extent,
  desk: Desk,
): Promise<Outlook[]> {
  const horizon = timeline.starts.length - timeline.origin;
  const knownIn = ({ values }: GroupHistory) => values.filter((value) => value !== null).length;
  const outlooks: Outlook[] = [];
  const [skipped, broken]: [string[], string[]] = [[], []];
  for (const group of groups) {
    const { cells, values, shape } = group;
    const name = groupColumns.map((column, at) => formatCell(cells[at] ?? null, column)).join(', ');
    if (knownIn(group) < FEWEST_VALUES) {
      skipped.push(name);
      continue;
    }
    if (endsWithBreak(values, shape)) broken.push(name);
    const made = forecast(values, horizon, shape);
    outlooks.push({ ...group, name, forecast: made, backtest: backtest(values, horizon, shape) });
    // Lets an interrupt in.
    await setImmediate();
    desk.context.signal?.throwIfAborted();
  }
  if (outlooks.length === 0) tooShort(Math.max(0, ...groups.map(knownIn)), timeline.grain, extent);
  const { grain } = timeline;
  if (skipped.length > 0)
    desk.notice(
      `Not forecast, with under ${FEWEST_VALUES} ${grain}s of history: ${firstNames(skipped, MOST_NAMED)}.`,
    );
  if (broken.length > 0) {
    const where = groupColumns.length > 0 ? ` (${firstNames(broken, MOST_NAMED)})` : '';
    desk.notice(
      `The last complete ${grain} is far from what the ${grain}s before it predicted${where}. If that change lasts, the forecast does not yet show all of it.`,
    );
  }
  const size = (outlook: Outlook) => sum(outlook.forecast.point);
  return outlooks.sort((a, b) => size(b) - size(a) || a.name.localeCompare(b.name, 'en'));
}

/** With semicolons, as the name of a group may hold commas. */
export function firstNames(names: readonly string[], most: number): string {
  return firstOf(names, most).join('; ');
}
