import { isIdName, type CatalogColumn, type CatalogTable } from '../../protocol/index.js';
import type { WrittenCheck } from '../define/check-schema.js';
import type { CheckContext } from '../measure/context.js';
import { fewValues, type ColumnProfile } from './profile.js';

/** A value that few rows have may stand for one person, and a short table shows no habits. */
const ROWS_PER_VALUE = 20;
const LEAST_ROWS_OF_A_VALUE = 5;
const LONGEST_VALUE = 40;

export interface ProposalContext extends CheckContext {
  isPersonal(column: CatalogColumn, table: CatalogTable): boolean;
  /** True if the text reads like a name, an address or a secret. */
  readsPersonal(text: string): Promise<boolean>;
}

export function onColumns(names: readonly string[]) {
  return names.length === 1 ? { column: names.join() } : { columns: [...names] };
}

/** Limits that leave room above the share of rows that fails today. */
export function headroom(share: number) {
  const asLimit = (value: number) => `${Math.ceil(value * 100)}%`;
  const rest = 1 - share;
  return {
    amber: asLimit(share + Math.min(share + 0.01, rest / 4)),
    red: asLimit(share + Math.min(2 * share + 0.05, rest / 2)),
  };
}

export function nullChecks(table: string, rows: number, columns: readonly ColumnProfile[]) {
  const full = columns.filter(({ present }) => present === rows).map(({ column }) => column.name);
  const checks: WrittenCheck[] = [];
  if (full.length > 0)
    checks.push({ name: `${table}_complete`, kind: 'nulls', table, ...onColumns(full) });
  for (const { column, present } of columns) {
    // A column that is mostly empty is so by design.
    if (present === rows || present < rows / 2) continue;
    checks.push({ kind: 'nulls', table, column: column.name, ...headroom(1 - present / rows) });
  }
  return checks;
}

/** Ends a power of ten beyond today's extremes: they catch a slip of sign or unit, and name no row. */
export function rangeChecks(table: string, columns: readonly ColumnProfile[]): WrittenCheck[] {
  const beyond = (size: number) => 10 ** Math.ceil(Math.log10(Math.max(size, 0.5) * 5));
  const ranges = new Map<string, { min: string; max: string; names: string[] }>();
  for (const { column, min, max, present } of columns) {
    if (min === null || max === null || isIdName(column.name) || beyond(max - min) > 1e20) continue;
    // A quantity that has always been 1 may well be 2 tomorrow.
    const isFraction = min >= 0 && min < 1 && max <= 1 && max > 0.5 && present >= 100;
    const ends = {
      min: String(min < 0 ? -beyond(-min) : 0),
      max: String(isFraction ? 1 : beyond(max)),
    };
    const range = ranges.get(JSON.stringify(ends)) ?? { ...ends, names: [] };
    range.names.push(column.name);
    ranges.set(JSON.stringify(ends), range);
  }
  return [...ranges.values()].map(({ min, max, names }) => ({
    name: `${table}_${names[0] ?? ''}_range`,
    ...{ kind: 'range', table, ...onColumns(names), min, max },
  }));
}

export async function valueCheck(
  label: string,
  table: CatalogTable,
  { column, present }: ColumnProfile,
  context: ProposalContext,
): Promise<WrittenCheck[]> {
  if (column.type !== 'text' || present < ROWS_PER_VALUE) return [];
  const found = await fewValues(column, table, context);
  const values = found.map(({ value }) => value).sort();
  const isCategory =
    values.length > 0 &&
    present >= ROWS_PER_VALUE * values.length &&
    found.every(
      ({ value, rows }) => rows >= LEAST_ROWS_OF_A_VALUE && value.length <= LONGEST_VALUE,
    );
  if (!isCategory || (await context.readsPersonal(values.join('.\n')))) return [];
  // A new value may well be a new product, and no fault.
  const limits = { amber: '0', red: '5%' };
  return [{ kind: 'accepted_values', table: label, column: column.name, values, ...limits }];
}
