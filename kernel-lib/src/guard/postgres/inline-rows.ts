import { quoteName, type Column, type ColumnType, type Table } from '../../protocol/index.js';

/** By either engine's name for a type. The first match counts, and the name is never copied. */
const TYPES: readonly (readonly [RegExp, string])[] = [
  [/^(struct|map|union|json|variant)|\]\[/i, 'jsonb'],
  [/^(ubigint|u?hugeint|decimal|numeric|bignum)\b/i, 'numeric'],
  [/^(smallint|u?tinyint|usmallint|integer|int[24]?)\b/i, 'integer'],
  [/^(bigint|uinteger|int8)\b/i, 'bigint'],
  [/^(double|float[48]?|real)\b/i, 'float8'],
  [/^timestamp(tz|.* with time zone)/i, 'timestamptz'],
  [/^timestamp/i, 'timestamp'],
  [/^time(tz|.* with time zone)/i, 'timetz'],
  [/^time\b/i, 'time'],
  [/^date\b/i, 'date'],
  [/^interval\b/i, 'interval'],
  [/^bool/i, 'boolean'],
  [/^uuid\b/i, 'uuid'],
];

const FALLBACKS: Record<ColumnType, string> = {
  number: 'numeric',
  text: 'text',
  date: 'date',
  timestamp: 'timestamp',
  boolean: 'boolean',
  other: 'text',
};

/** Keys are positions, because a result's column names may be long or repeated. */
export function inlineRows({ columns, rows }: Table, position: number) {
  const items = columns.map(({ name }, index) => `c${index} AS ${quoteName(name || '?column?')}`);
  const types = columns.map((column, index) => `c${index} ${typeOf(column)}`);
  const records = rows.map((row) => Object.fromEntries(row.map((cell, at) => [`c${at}`, cell])));
  return {
    sql: `SELECT ${items.join(', ')} FROM pg_catalog.jsonb_to_recordset($${position}::jsonb) AS r (${types.join(', ')})`,
    value: JSON.stringify(records),
  };
}

function typeOf({ type, nativeType }: Column): string {
  const name = nativeType.replace(/^_/, '');
  const found = TYPES.find(([pattern]) => pattern.test(name))?.[1] ?? FALLBACKS[type];
  return found !== 'jsonb' && /^_|\[\d*\]$/.test(nativeType) ? `${found}[]` : found;
}
