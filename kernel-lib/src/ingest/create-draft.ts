import { quoteName, quoteText, type LoadedTable } from '../protocol/index.js';
import { Report } from './report.js';
import { store, type Load } from './scratch.js';
import type { TypedColumn } from './types/type-columns.js';

// The dollar sign is many countries', so it names no currency.
const CURRENCIES: Readonly<Record<string, string>> = {
  '€': 'EUR',
  '£': 'GBP',
  '₹': 'INR',
  US$: 'USD',
};

/** How numbers are to be shown, from the sign that their cells had. */
export function formatsOf(columns: readonly TypedColumn[]): Draft['formats'] {
  return Object.fromEntries(
    columns.flatMap(({ name, unit = '' }): [string, NonNullable<Draft['formats']>[string]][] => {
      if (unit === '%') return [[name, { format: 'percent' }]];
      const currency = CURRENCIES[unit];
      return currency ? [[name, { format: 'currency', currency }]] : [];
    }),
  );
}

export const selectList = (columns: readonly TypedColumn[]) =>
  columns.map(({ name, value }) => `${value} AS ${quoteName(name)}`).join();

/** Stores each value that could not be cast, with its row in the file and in the table. */
export async function storeLeftOut(load: Load, rows: string, columns: readonly TypedColumn[]) {
  const numbered = `(SELECT row_number() OVER (ORDER BY row) AS table_row, * FROM ${rows})`;
  const parts = columns.flatMap(({ name, key, leftOut }) =>
    leftOut
      ? `SELECT row AS file_row, table_row, ${quoteText(name)} AS column_name, ${key} AS value FROM ${numbered} WHERE ${leftOut}`
      : [],
  );
  if (parts.length === 0) return undefined;
  return store(load, `FROM (${parts.join(' UNION ALL ')}) ORDER BY file_row`, 'keeping odd values');
}

/** A table that is ready, under a temporary name. */
export interface Draft {
  readonly relation: string;
  /** The values that could not be cast. */
  readonly leftOut?: string;
  readonly sheet?: string;
  /** Its place among the tables of one sheet, from the second on. */
  readonly part?: number;
  readonly inPlace?: boolean;
  readonly formats?: LoadedTable['formats'];
  readonly report: Report;
}
