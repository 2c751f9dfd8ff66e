import type { ModelIdentity, Status } from '../answer.js';
import type { ShownAnswer } from './output.js';

export const STATUS_LABELS: Readonly<Record<Exclude<Status, 'answered'>, string>> = {
  clarify: 'Needs a detail',
  unavailable: 'Not answered',
  refused: 'Refused',
  failed: 'Failed',
  cancelled: 'Cancelled',
};

export function modelLabel(model: ModelIdentity | null): string {
  return model ? `${model.where} · ${model.name}` : 'no model';
}

/** Such as `3 rows`, `row cap 10,000` and `41 ms`. */
export function describeRun({ columns, rowCount, rowCap, totalMs }: ShownAnswer): string[] {
  return [
    ...(columns.length > 0 ? [rows(rowCount)] : []),
    ...(rowCap === undefined ? [] : [`row cap ${formatCount(rowCap)}`]),
    totalMs < 999.5 ? `${Math.max(1, Math.round(totalMs))} ms` : `${(totalMs / 1000).toFixed(1)} s`,
  ];
}

/** The answer's text, unless all it says is the number of rows, which the card gives anyway. */
export function textOf({ text, sql, rowCount }: ShownAnswer): string {
  return sql !== null && text === `${rows(rowCount)}.` ? '' : text;
}

/** Says which of the result's rows are not in view. */
export function rowsShownNote({ columns, rows: shown, rowCount }: ShownAnswer): string {
  if (rowCount === 0) return columns.length > 0 ? 'No rows.' : '';
  return shown.length < rowCount
    ? `The table shows the first ${formatCount(shown.length)} of ${rows(rowCount)}.`
    : '';
}

/** The answer's notices, with one for a result cut by the row cap unless it has that already. */
export function noticesOf(answer: ShownAnswer): readonly string[] {
  const { notices, truncated, rowCount } = answer;
  if (!truncated || notices.some((notice) => /\bcap\b/.test(notice))) return notices;
  return [
    `The query has more rows: the row cap stopped it at ${formatCount(rowCount)}.`,
    ...notices,
  ];
}

function rows(number: number): string {
  return `${formatCount(number)} ${number === 1 ? 'row' : 'rows'}`;
}

export function formatCount(number: number): string {
  return String(number).replace(/\B(?=(\d{3})+$)/g, ',');
}
