import type { Window } from '../../grounding/index.js';
import { addDays } from '../../semantic/index.js';
import type { Check } from '../define/check.js';

/** Whole days up to yesterday; then the earlier windows, whole weeks apart so that weekdays match. */
export function windowsOf({ days, history }: Check, today: string): Window[] {
  if (days === undefined) return [];
  const step = Math.ceil(days / 7) * 7;
  return Array.from({ length: history + 1 }, (_, back) => {
    const before = addDays(today, -back * step);
    return { from: addDays(before, -days), before };
  });
}

export function withinSql(time: string, { from, before }: Window): string {
  return `${time} >= DATE '${from}' AND ${time} < DATE '${before}'`;
}

/** From the start of the oldest window to the end of the current one. */
export function spanOf(windows: readonly Window[]): Window | undefined {
  const [current, oldest] = [windows[0], windows.at(-1)];
  return current && oldest && { from: oldest.from, before: current.before };
}
