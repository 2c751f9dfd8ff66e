import { SHAPES, type History, type Shape } from '../../../analysis/index.js';
import { isoDay } from '../../../grounding/index.js';
import type { Cell, Column } from '../../../protocol/index.js';
import { counted } from '../../../semantic/index.js';
import type { MetricQuery, SemanticModel } from '../../../semantic/index.js';
import type { Desk } from '../analysis.js';
import { decline } from '../declined.js';
import { isSeries, type Extent } from '../extent.js';
import { cellOf, later } from '../periods.js';
import { unsuppressed } from './for-role.js';
import { gapValues, holesIn } from './gaps.js';
import type { Timeline } from './timeline.js';

const MOST_GROUPS = 100;

export interface GroupHistory {
  /** The group's value in each of the columns that group. */
  readonly cells: readonly Cell[];
  /** Its values run from this place in the timeline up to the origin. */
  readonly offset: number;
  readonly values: History;
  readonly shape: Shape;
}

export interface Histories {
  readonly groupColumns: readonly Column[];
  readonly period: Column;
  readonly measure: Column;
  readonly groups: readonly GroupHistory[];
}

interface Dates {
  /** Has the date, whose path is `time`. */
  readonly model: SemanticModel;
  readonly time: string;
  readonly extent: Extent;
  readonly timeline: Timeline;
}

export async function readHistories(
  plan: MetricQuery,
  { model, time, extent, timeline }: Dates,
  desk: Desk,
): Promise<Histories> {
  const { grain, starts, origin } = timeline;
  const [start = extent.from, end = extent.before] = [starts[0], starts[origin]];
  // Hidden keys tell apart the groups that share a name.
  const groupings = [...plan.dimensions, ...(plan.keys ?? []).map((member) => ({ member }))];
  const before = isoDay(later(end.minus(1), 'day'));
  const { columns, rows, truncated } = await desk.query(
    `Reading the history by ${grain}`,
    {
      ...plan,
      keys: [],
      dimensions: [...groupings, { member: time, grain }],
      periods: [{ member: time, from: isoDay(start), before }],
    },
    { rowCap: MOST_GROUPS * (origin + 48), isMain: true, mayBeCut: true, model },
  );
  const [period, measure] = columns.slice(groupings.length);
  if (!period || measure?.type !== 'number')
    decline(
      'cannot-compile',
      'Only a number can be forecast.',
      'Name a sum, count, average or rate.',
    );

  const places = new Map(starts.slice(0, origin).map((each, at) => [cellOf(each, grain), at]));
  const found = new Map<string, { cells: Cell[]; byPlace: (number | null | undefined)[] }>();
  for (const row of rows) {
    const [date, value] = row.slice(groupings.length);
    const place = typeof date === 'string' ? places.get(date.slice(0, 19)) : undefined;
    if (place === undefined) continue;
    const key = JSON.stringify(row.slice(0, groupings.length));
    const group = found.get(key) ?? { cells: row.slice(0, plan.dimensions.length), byPlace: [] };
    group.byPlace[place] = value !== null && Number.isFinite(Number(value)) ? Number(value) : null;
    found.set(key, group);
  }
  if (truncated || found.size > MOST_GROUPS) {
    const cause = `A forecast takes at most ${MOST_GROUPS} groups, and this has more.`;
    decline('too-large', cause, 'Filter the groups, or group by something broader.');
  }

  const { absent, blank } = gapValues(plan.measures[0], measure, desk);
  const holes = holesIn(extent, timeline, desk);
  const days =
    measure.role === 'total' && grain === 'month' && !isSeries(extent)
      ? starts.map(({ daysInMonth }) => daysInMonth ?? 0)
      : undefined;
  const gaps = { zero: 0, unknown: 0 };
  const shown = unsuppressed([...found.values()], origin, desk);
  const groups = shown.map(({ cells, byPlace }): GroupHistory => {
    const first = byPlace.findIndex((value) => value !== undefined);
    // A group that begins late, such as a new store, most likely has part of its first period only.
    const offset = first > 0 && absent === 0 && !isSeries(extent) ? first + 1 : first;
    const values = starts.slice(offset, origin).map((_, at) => {
      const stored = byPlace[offset + at];
      const value = holes.has(offset + at)
        ? null
        : stored === undefined
          ? absent
          : (stored ?? blank);
      if (value === null) gaps.unknown++;
      else if (stored === undefined) gaps.zero++;
      return value;
    });
    const shape = { ...SHAPES[grain], ...limitsOf(values, measure), days: days?.slice(offset) };
    return { cells, offset, values, shape };
  });
  const where = groups.length > 1 ? ', over all groups' : '';
  if (gaps.zero > 0)
    desk.notice(`No rows, so counted as zero: ${counted(gaps.zero, grain)}${where}.`);
  if (gaps.unknown > 0)
    desk.notice(`No value, so estimated from the others: ${counted(gaps.unknown, grain)}${where}.`);
  return { groupColumns: columns.slice(0, plan.dimensions.length), period, measure, groups };
}

/** What has never been negative stays so, and a rate that has never passed 100% stays under it. */
function limitsOf(values: History, { format, name }: Column): Pick<Shape, 'floor' | 'ceiling'> {
  const known = values.filter((value) => value !== null);
  const isRate = format === 'percent' || /(^|_)(rate|share|fraction|probability)(_|$)/i.test(name);
  return {
    floor: known.every((value) => value >= 0) ? 0 : undefined,
    ceiling: isRate && known.every((value) => value <= 1) ? 1 : undefined,
  };
}
