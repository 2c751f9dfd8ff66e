import type { Parameter } from './table.js';

export function isList(value: Parameter): value is readonly Parameter[] {
  return Array.isArray(value);
}

/** The value as PostgreSQL reads it from text. A list is in the form `{"a","b"}`. */
export function postgresText(value: Parameter): string {
  if (value instanceof Date) return value.toISOString();
  if (!isList(value)) return value === null ? 'NULL' : String(value);
  const items = value.map((item) =>
    typeof item === 'string' ? `"${item.replace(/["\\]/g, '\\$&')}"` : postgresText(item),
  );
  return `{${items.join()}}`;
}
