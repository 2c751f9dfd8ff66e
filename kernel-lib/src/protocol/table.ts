export const COLUMN_TYPES = ['number', 'text', 'date', 'timestamp', 'boolean', 'other'] as const;
export type ColumnType = (typeof COLUMN_TYPES)[number];

export interface Column {
  readonly name: string;
  readonly type: ColumnType;
  /** The engine's own name for the type, such as `DECIMAL(18,2)` or `timestamptz`. */
  readonly nativeType: string;
  /** How to show a number. A percent is stored as a fraction: 0.25 shows as 25%. */
  readonly format?: 'percent' | 'currency';
  /** An ISO 4217 code, such as `USD`. */
  readonly currency?: string;
  /** These come from the semantic model. A unit is such as `ms`; a grain, such as `month`. */
  readonly title?: string;
  readonly unit?: string;
  readonly grain?: string;
  /** True where a null means that there can be no value, as for a month to come. It is shown blank. */
  readonly isNullBlank?: boolean;
  readonly role?: (typeof COLUMN_ROLES)[number];
}

/**
 * What a column is in a compiled query: a `key` groups, a `total` may be added across rows and a
 * `figure` may not, and the last two compare a measure with an earlier period.
 */
export const COLUMN_ROLES = ['key', 'total', 'figure', 'previous', 'change'] as const;

const MEANINGS = ['format', 'currency', 'title', 'unit', 'grain', 'role', 'isNullBlank'] as const;

/** Gives the table's columns what the semantic model knows of them. */
export function withMeanings(table: Table, known: readonly Partial<Column>[] = []): Table {
  const columns = table.columns.map((column) => {
    const meaning = known.find(({ name }) => name === column.name) ?? {};
    const entries = MEANINGS.flatMap((key) => (meaning[key] ? [[key, meaning[key]] as const] : []));
    return { ...column, ...Object.fromEntries(entries) };
  });
  return { ...table, columns };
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

/** Null for NULL, and for what is no finite number. */
export function numberOf(cell: Cell | undefined): number | null {
  const value = typeof cell === 'number' || typeof cell === 'string' ? Number(cell) : NaN;
  return Number.isFinite(value) ? value : null;
}
