import { quoteText } from '../../protocol/index.js';
import { isIsoDate } from '../dates.js';
import type { Filter } from '../metric-query.js';
import type { Dimension } from '../model.js';
import type { KnownColumn } from '../sql/columns.js';
import { operand } from '../sql/tokens.js';
import { refuse } from './refuse.js';

type Given = Filter['values'][number];
interface Subject {
  readonly type?: Dimension['type'] | undefined;
  readonly column?: KnownColumn | undefined;
}

export const COMPARISONS = { gt: '>', gte: '>=', lt: '<', lte: '<=' };
const NUMBER = /^-?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const TIMESTAMP = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d(:?\d\d)?)?$/;

/** The filter's test of `sql`, with its values written in. */
export function predicate(sql: string, filter: Filter, subject: Subject): string {
  const { operator, values, member } = filter;
  const type = subject.type ?? guessType(values[0]);
  // A date stands for its whole day.
  const byDay = type === 'time' && subject.column?.type !== 'date' && values.some(isIsoDate);
  if (byDay && !values.every(isIsoDate)) {
    refuse(`The filter on ${member} mixes dates and times.`, 'Give only dates or only times.');
  }
  const left = operand(sql) + (byDay ? '::date' : '');
  const literals = (count?: number) => {
    checkCount(filter, count);
    return values.map((value) => literal(value, type, member));
  };
  switch (operator) {
    case 'is_null':
      return `${left} IS NULL`;
    case 'not_null':
      return `${left} IS NOT NULL`;
    case 'in':
      return values.length === 1
        ? `${left} = ${literals().join()}`
        : `${left} IN (${literals().join(', ')})`;
    case 'not_in':
      return values.length === 1
        ? `${left} IS DISTINCT FROM ${literals().join()}`
        : `(${left} NOT IN (${literals().join(', ')}) OR ${left} IS NULL)`;
    case 'between':
      return `${left} BETWEEN ${literals(2).join(' AND ')}`;
    case 'gt':
    case 'gte':
    case 'lt':
    case 'lte':
      return `${left} ${COMPARISONS[operator]} ${literals(1).join()}`;
    case 'contains':
    case 'not_contains':
    case 'starts_with':
    case 'ends_with':
      return textMatch(operand(sql), filter, subject);
    default:
      return refuse(`"${String(operator)}" is not an operator.`, 'Use one such as in or gt.');
  }
}

function checkCount({ member, operator, values }: Filter, count?: number): void {
  if (count === undefined ? values.length > 0 : values.length === count) return;
  const cause = `The "${operator}" filter on ${member} has ${values.length} values.`;
  refuse(cause, `Give it ${count ?? 'one or more'}.`);
}

function textMatch(sql: string, filter: Filter, { column }: Subject): string {
  checkCount(filter);
  const { operator, values, member } = filter;
  const text = /^(text|varchar|character|bpchar)[^[]*$/i.test(column?.nativeType ?? '')
    ? sql
    : `${sql}::text`;
  const like = operator === 'not_contains' ? 'NOT ILIKE' : 'ILIKE';
  const tests = values.map((value) => {
    const escaped = String(value).replaceAll(/[\\%_]/g, '\\$&');
    const pattern = `${operator === 'starts_with' ? '' : '%'}${escaped}${operator === 'ends_with' ? '' : '%'}`;
    const escape = escaped === String(value) ? '' : " ESCAPE '\\'";
    return `${text} ${like} ${literal(pattern, 'string', member)}${escape}`;
  });
  if (operator === 'not_contains') return `(${tests.join(' AND ')} OR ${sql} IS NULL)`;
  return tests.length > 1 ? `(${tests.join(' OR ')})` : tests.join();
}

function guessType(value: Given | undefined): Dimension['type'] {
  if (typeof value === 'boolean') return 'boolean';
  if (typeof value === 'number') return 'number';
  return isIsoDate(value) ? 'time' : 'string';
}

const EXPECTED = {
  string: 'text without a NUL character',
  number: 'a number',
  boolean: 'true or false',
  time: 'a date such as 2026-03-31, or a time such as 2026-03-31T14:00',
};

export function literal(value: Given, type: Dimension['type'], member: string): string {
  const text = String(value);
  if (type === 'string' && !text.includes('\0')) return quoteText(text);
  if (type === 'number' && NUMBER.test(text)) return text;
  if (type === 'boolean' && /^(true|false)$/i.test(text)) return text.toUpperCase();
  if (type === 'time' && isIsoDate(text.slice(0, 10))) {
    if (text.length === 10) return `DATE '${text}'`;
    const time = TIMESTAMP.exec(text);
    const full = time?.[1] ? text : `${text.slice(0, 16)}:00${text.slice(16)}`;
    if (time) return `${time[3] ? 'TIMESTAMPTZ' : 'TIMESTAMP'} '${full}'`;
  }
  return refuse(
    `${member} cannot be compared with ${JSON.stringify(value)}.`,
    `Give ${EXPECTED[type]}.`,
  );
}
