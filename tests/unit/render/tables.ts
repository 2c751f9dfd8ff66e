import { createAnswer } from '../../../kernel-lib/src/protocol/index.js';

const NATIVE_TYPES = { number: 'DOUBLE', text: 'VARCHAR' };

export function column(name, type = 'number', more = {}) {
  return { name, type, nativeType: NATIVE_TYPES[type] ?? type.toUpperCase(), ...more };
}

/** `heading` is like `day:date, city:text, sales`; a column with no type holds numbers. */
export function result(heading, rows, more = {}) {
  const columns = heading.split(', ').map((part) => column(...part.split(':')));
  return createAnswer({ columns, rows, sql: 'SELECT * FROM t', rowCap: 10_000, ...more });
}

export function times(length, row) {
  return Array.from({ length }, (_, at) => row(at));
}

export function day(offset) {
  return new Date(Date.UTC(2024, 0, 1 + offset)).toISOString().slice(0, 10);
}

/** Unsorted numbers from 0 to 100, the same on every run. */
export function scattered(at) {
  return ((at * 7919 + 13) % 1009) / 10.09;
}
