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
    ...(rowCap === undefined ? [] : [`row cap ${count(rowCap)}`]),
    totalMs < 999.5 ? `${Math.max(1, Math.round(totalMs))} ms` : `${(totalMs / 1000).toFixed(1)} s`,
  ];
}

/** Says which rows are missing from view, and which the row cap kept out of the result. */
export function rowsShownNote(answer: ShownAnswer): string {
  const { rowCount, truncated } = answer;
  return [
    answer.rows.length < rowCount &&
      `Showing the first ${count(answer.rows.length)} of ${rows(rowCount)}.`,
    truncated && `The query has more rows: the row cap stopped it at ${count(rowCount)}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

function rows(number: number): string {
  return `${count(number)} ${number === 1 ? 'row' : 'rows'}`;
}

export function count(number: number): string {
  return String(number).replace(/\B(?=(\d{3})+$)/g, ',');
}
