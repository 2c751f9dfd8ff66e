import type { Window } from '../../grounding/index.js';
import { formatCount, type Cell, type Table } from '../../protocol/index.js';
import type { CheckUnit } from '../run.js';
import { cannotRun } from './context.js';

export const MOST_GROUPS = 10_000;

/** What one window held. For the kinds whose rows fail one by one, `value` counts those. */
export interface Point {
  readonly rows: number;
  readonly value: number | null;
}

/** The whole of a check's rows, or one group of them. Its points match the windows. */
export interface Series {
  readonly label?: string;
  readonly points: readonly Point[];
}

/** The figures of one check, before they are held against its limits. */
export interface Measurement {
  readonly table: string | null;
  readonly columns: readonly string[];
  readonly sql: string;
  readonly unit: CheckUnit;
  /** What a metric is called. */
  readonly subject?: string;
  /** The current window, then the earlier ones. Empty for a check of all rows. */
  readonly windows: readonly Window[];
  readonly series: readonly Series[];
  /** True for a count or sum, which is 0 over no rows. */
  readonly isTotal?: boolean;
  readonly sensitive?: boolean;
}

export function groupLabel(names: readonly string[], cells: readonly Cell[]): string | undefined {
  const write = (cell: Cell = null) =>
    cell === null ? '(missing)' : typeof cell === 'string' ? cell : JSON.stringify(cell);
  return names.map((name, at) => `${name} ${write(cells[at])}`).join(', ') || undefined;
}

/** A group that was cut off could be the failing one, and a group's label is kept and mailed. */
export function requireSoundGroups(
  result: Table,
  by: readonly string[],
  personal: boolean[],
): void {
  if (result.truncated) {
    const most = formatCount(MOST_GROUPS);
    cannotRun(`"by" makes more than ${most} groups.`, 'Group by fewer or coarser columns.');
  }
  const named = by.find((_, at) => personal[at]);
  if (named !== undefined)
    cannotRun(`${named} is personal, so results may not name its values.`, 'Take it out of "by".');
}
