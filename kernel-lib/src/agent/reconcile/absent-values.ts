import { closest } from 'fastest-levenshtein';
import { quoteText, sqlName, sqlTableName } from '../../protocol/index.js';
import type { Catalog } from '../../protocol/index.js';
import type { Database } from '../context.js';
import type { Facts } from './facts.js';

export interface AbsentValue {
  readonly column: string;
  readonly value: string;
  /** The stored value that is spelt most like it. */
  readonly nearest?: string;
}

/** Asks the database about each text that the query tests a column for: a miss reads as "none". */
export async function absentValues(
  { tests }: Facts,
  database: Database,
  catalog: Catalog,
  signal?: AbortSignal,
): Promise<AbsentValue[]> {
  const absent: AbsentValue[] = [];
  for (const {
    columns: [used],
    operator,
    literals,
    plain,
  } of tests) {
    const isEquality = operator === '=' || operator === 'in' || operator === 'like';
    if (!plain || !isEquality || used?.origin?.column.type !== 'text') continue;
    const [column, table] = [
      sqlName(used.origin.column.name, catalog),
      sqlTableName(used.origin.table, catalog),
    ];
    for (const { type, value } of literals) {
      if (type !== 'text' || (operator === 'like' && /[%_]/.test(value))) continue;
      const probe = `SELECT 1 FROM ${table} WHERE CAST(${column} AS TEXT) = ${quoteText(value)} LIMIT 1`;
      const indexed = `SELECT 1 FROM ${table} WHERE ${column} = ${quoteText(value)} LIMIT 1`;
      if (
        (await database.query(used.origin.column.enumValues ? probe : indexed, { signal })).rows
          .length > 0
      )
        continue;
      const sample = `SELECT DISTINCT ${column} FROM (SELECT ${column} FROM ${table} LIMIT 100000) AS sampled LIMIT 2000`;
      const stored = (await database.query(sample, { signal })).rows.flatMap(([cell]) =>
        typeof cell === 'string' ? [cell] : [],
      );
      const alike = stored.find((each) => each.trim().toLowerCase() === value.trim().toLowerCase());
      absent.push({
        column: used.origin.column.name,
        value,
        nearest: alike ?? (stored.length > 0 ? closest(value, stored) : undefined),
      });
    }
  }
  return absent;
}
