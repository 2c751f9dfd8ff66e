import type { Caveat } from './catalog.js';
import type { Column } from './table.js';

/** The schema in which each loaded table's namesake holds the values that could not be cast. */
export const LEFT_OUT_SCHEMA = 'left_out';

/** A table that was made from a file, or from a stack of them. */
export interface LoadedTable {
  readonly name: string;
  readonly files: readonly string[];
  /** The sheet of a workbook, or the list of a JSON document. */
  readonly sheet: string | null;
  readonly rowCount: number;
  /** Queries read the file itself, so it stays open to them. */
  readonly inPlace: boolean;
  /** Every decision that was made. */
  readonly notes: readonly string[];
  /** The notes that say more than that a plain table was read as one. */
  readonly notices: readonly string[];
  readonly caveats: readonly Caveat[];
  /** By column. */
  readonly formats: Readonly<Record<string, Pick<Column, 'format' | 'currency'>>>;
}

/** What `load` says about a table. */
export interface TableReport extends Pick<LoadedTable, 'name' | 'sheet' | 'rowCount' | 'notes'> {
  readonly columns: readonly Pick<Column, 'name' | 'type'>[];
}
