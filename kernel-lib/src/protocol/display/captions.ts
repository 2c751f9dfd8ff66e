import { TRUST_LABELS, type ModelIdentity, type SentPayload, type Status } from '../answer.js';
import { splitName } from './column-names.js';
import type { ShownAnswer, ShownStep } from './output.js';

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

export function restsOnGuesses({ trust, inferred = [] }: ShownAnswer): boolean {
  return trust === 'compiled' && inferred.length > 0;
}

export function trustLabel(answer: ShownAnswer): string {
  if (restsOnGuesses(answer)) return 'from meanings inferred from the data';
  return answer.trust ? TRUST_LABELS[answer.trust] : '';
}

/** Explains the LIMIT that the guard wrote, which is one above the row cap. */
export function limitNote({ sql, rowCap, origin }: ShownAnswer): string {
  if (rowCap === undefined) return '';
  const has = (text?: string | null) => new RegExp(`\\b${rowCap + 1}\\b`).test(text ?? '');
  return has(sql) && !has(origin?.sql)
    ? `Askbook added the limit of ${rowCap + 1}: one row past the row cap shows whether there are more.`
    : '';
}

/** For a question that sent nothing, the words that say so. */
export function nothingSentNote({ sent, question, server }: ShownAnswer): string[] {
  if (sent?.length !== 0 || question === undefined) return [];
  return [`nothing left ${server === undefined ? 'this machine' : 'the server'}`];
}

export function sentLabel({ to, text }: SentPayload): string {
  return `Sent to ${to} (${formatCount(new TextEncoder().encode(text).length)} bytes)`;
}

/** Such as `3 rows`, `row cap 10,000` and `41 ms`. */
export function describeRun({ columns, rowCount, rowCap, totalMs }: ShownAnswer): string[] {
  return [
    ...(columns.length > 0 ? [rows(rowCount)] : []),
    ...(rowCap === undefined ? [] : [`row cap ${formatCount(rowCap)}`]),
    totalMs < 999.5 ? `${Math.max(1, Math.round(totalMs))} ms` : `${(totalMs / 1000).toFixed(1)} s`,
  ];
}

/** A step that answers a part of the question has words of its own. Any other is workings. */
export function isQuestion({ text }: ShownStep): boolean {
  return text !== undefined;
}

/** Such as `Sales · from your definitions · 5 rows`. */
export function describeStep({ specialist, trust, sql, rowCount, truncated }: ShownStep): string {
  const size = sql === null ? 'not answered' : `${truncated ? 'more than ' : ''}${rows(rowCount)}`;
  return [specialist, trust && TRUST_LABELS[trust], size].filter(Boolean).join(' · ');
}

export function sqlTitle({ steps = [], sql }: ShownAnswer): string {
  const at = steps.findLastIndex((step) => step.sql === sql);
  return at < 0 || steps.length < 2 ? 'SQL' : `SQL of step ${at + 1}`;
}

export function figureList({ figures = {} }: ShownAnswer): { label: string; value: string }[] {
  const digits = { maximumSignificantDigits: 4, roundingPriority: 'morePrecision' } as const;
  return Object.entries(figures)
    .filter(([, value]) => value !== null)
    .map(([name, value]) => ({
      label: splitName(name).join(' ') || name,
      value:
        typeof value === 'number'
          ? value.toLocaleString('en', { ...digits, maximumFractionDigits: 2 })
          : String(value),
    }));
}

/** The answer's text, unless all it says is the number of rows, which the card gives anyway. */
export function textOf({ text, sql, rowCount }: ShownAnswer): string {
  return sql !== null && text === `${rows(rowCount)}.` ? '' : text;
}

/** Says which of the result's rows are not in view. */
export function rowsShownNote({ columns, rows: shown, rowCount }: ShownAnswer | ShownStep): string {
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
