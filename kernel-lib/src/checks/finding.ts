import { shorten } from '../protocol/index.js';
import { countsFailures, type Check } from './define/check.js';
import { LEAST_HISTORY, type Grade } from './grade.js';
import type { Measurement } from './measure/measurement.js';
import type { CheckUnit } from './run.js';
import { faultOf, formatObserved, LONGEST_LABEL, windowWords } from './wording.js';

/** What the worst group showed, as a sentence. `failing` counts the groups that are not green. */
export function findingOf(
  check: Check,
  { columns, subject = 'The value' }: Measurement,
  unit: CheckUnit,
  { label, point, observed, usual, isSettled }: Grade,
  failing: number,
): string {
  const { kind } = check.written;
  const rows = formatObserved(point.rows, 'rows');
  const value = formatObserved(observed, unit);
  const place = `${label === undefined ? '' : ` for ${shorten(label, LONGEST_LABEL)}`}${windowWords(check)}`;
  const count = point.value ?? 0;
  const share = count > 0 ? ` (${formatObserved(count / point.rows, 'share')})` : '';
  const found = countsFailures(kind)
    ? `${count > 0 ? formatObserved(count, '') : 'None'} of ${rows}${share}${place} ${faultOf(check, columns, count === 1)}`
    : kind === 'volume'
      ? `${rows}${place}`
      : kind === 'freshness'
        ? `The newest row${place} is ${value} old`
        : `${subject} is ${value}${place}`;
  const against = usual === undefined ? '' : `, against a usual ${formatObserved(usual, unit)}`;
  const others = failing > 2 ? `${failing - 1} more groups fail` : '1 more group fails';
  const rest = failing > 1 ? ` ${others}.` : label && failing === 0 ? ' No group fails.' : '';
  const lasting = isSettled ? ' It has been so for weeks, and will soon count as usual.' : '';
  return `${found}${against}.${lasting}${rest}`;
}

/** Why the check cannot be green, whatever it found. */
export function shortfallOf(check: Check, grades: readonly Grade[], rows: number) {
  if (rows === 0) return `There were no rows to check${windowWords(check)}.`;
  if (grades.length === 0) {
    return check.minRows > 1
      ? `Too few rows to judge: it takes ${check.minRows}${check.by.length > 0 ? ' in a group' : ''}.`
      : 'The rows give no value to check.';
  }
  if (check.history > 0 && grades.every(({ usual }) => usual === undefined))
    return `There is too little history to compare with: it takes ${LEAST_HISTORY} earlier windows with rows.`;
  return undefined;
}
