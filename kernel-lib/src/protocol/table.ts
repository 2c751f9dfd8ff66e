export type ColumnType = 'number' | 'text' | 'date' | 'timestamp' | 'boolean' | 'other';

export interface Column {
  readonly name: string;
  readonly type: ColumnType;
  /** The engine's own name for the type, such as `DECIMAL(18,2)` or `timestamptz`. */
  readonly nativeType: string;
  /** How to show a number. A percent is stored as a fraction: 0.25 shows as 25%. */
  readonly format?: 'percent' | 'currency';
  /** An ISO 4217 code, such as `USD`. */
  readonly currency?: string;
}

/**
 * One value, as JSON. A number that a double cannot hold exactly is a string of its digits, as are
 * `NaN` and the infinities. Dates and timestamps are ISO 8601; one with a zone carries its offset.
 */
export type Cell =
  null | boolean | number | string | readonly Cell[] | { readonly [key: string]: Cell };

export interface Table {
  readonly columns: readonly Column[];
  readonly rows: readonly (readonly Cell[])[];
  /** True when the query had more rows than the row cap let through. */
  readonly truncated: boolean;
}

/** A value bound to a `$1` placeholder. */
export type Parameter = null | boolean | number | bigint | string | Date | readonly Parameter[];

export function truncationNotices({ truncated, rows }: Table): string[] {
  const cap = rows.length.toLocaleString('en');
  return truncated
    ? [`The result has more rows than the cap of ${cap}. Aggregate, or raise it with --row-cap.`]
    : [];
}
