import { quoteText } from '../../protocol/index.js';
import { LIMITS, SAMPLE_ROWS } from '../limits.js';
import { tooLarge } from '../refusals.js';
import { runLong, select, selectRow, type Load } from '../scratch.js';
import { pathLiteral } from '../wildcards.js';
import { unclosedQuote } from './reader-problem.js';

/** Rows and columns as a spreadsheet counts them: rows from 1. Columns are counted from 0. */
export interface Merge {
  readonly firstRow: number;
  readonly lastRow: number;
  readonly firstColumn: number;
  readonly lastColumn: number;
}

/** Cells as text, in a UTF-8 file. Text files and sheets alike are read through one. */
export interface Grid {
  readonly path: string;
  readonly delimiter: string;
  /** How many cells a row is expected to have at most. */
  readonly width: number;
  /** Only a sheet has these. */
  readonly sheet?: {
    readonly name: string;
    readonly hidden: boolean;
    readonly merges: readonly Merge[];
    readonly date1904: boolean;
    /** For each column, the number format of its last number. */
    readonly formats: readonly (string | null)[];
  };
  /** False when a text file stops without a line end. */
  readonly endsInLineBreak?: boolean;
}

export interface Row {
  readonly row: number;
  /** How many cells the line has, counting the empty ones. */
  readonly fields: number;
  readonly cells: readonly (string | null)[];
}

export const STAGED = 'temp.main.staged';
/** Stands in an empty line, which DuckDB would skip. */
export const EMPTY_LINE = '\x01';
/** Follows a text file's last line. DuckDB silently drops all that follows an unclosed quote. */
export const END_LINE = '\x03';
/** Ends a sheet's fractions, so that 1.234 cannot be taken for a thousand and more. */
export const EXACT = 'e+0';

export const keyOf = (column: number) => `c${column}`;
export const keysOf = (width: number) => Array.from({ length: width }, (_, at) => keyOf(at));

const SPACES = quoteText(' \t\n\r\u00a0\u202f\u3000\u200b\ufeff');

/** SQL that is false for most cells, and for none that `tidied` would change. */
export const isUntidy = (cell: string) =>
  `(${cell} < '!' OR prefix(${cell}, '="') OR strlen(${cell}) <> length(${cell}) OR ${cell}[-1] < '!')`;

const FULL_WIDTH = '０１２３４５６７８９．，－％';

// An export writes ="007" so that a spreadsheet keeps the zeros.
const normalised = (cell: string) =>
  `CASE WHEN regexp_full_match(${cell}, '[${FULL_WIDTH}0-9., -]+')
     THEN translate(${cell}, '${FULL_WIDTH}', '0123456789.,-%')
   WHEN ${cell} LIKE '="%"' AND NOT contains(${cell}[3:-2], '"') THEN ${cell}[3:-2] ELSE nfc_normalize(${cell}) END`;

/** SQL for a cell without padding, with accents and numerals in one spelling. */
export const tidied = (cell: string) =>
  `CASE WHEN ${isUntidy(cell)} THEN nullif(trim(${normalised(cell)}, ${SPACES}), '') ELSE ${cell} END`;

export function readCsv(path: string, delimiter: string, width: number, more: string): string {
  const columns = keysOf(width).map((key) => `${key}: 'VARCHAR'`);
  // Left to itself, DuckDB drops lines that it takes for titles, and reads version 1.10 as 1.1.
  return `read_csv(${pathLiteral(path)}, auto_detect = false, header = false, comment = '',
    delim = ${quoteText(delimiter)}, quote = '"', escape = '"', columns = {${columns.join()}},
    compression = 'none', hive_partitioning = false, ${more})`;
}

/** Fills the staging table with every cell as text, and returns how many columns it has. */
export async function stage(load: Load, grid: Grid, width = grid.width): Promise<number> {
  if (width > LIMITS.columns) throw tooLarge(load, `it has more than ${LIMITS.columns} columns`);
  // With no text standing for NULL, only a short line gives one.
  const lenient = `null_padding = true, parallel = false, nullstr = chr(2), max_line_size = 16000000`;
  const keys = keysOf(width);
  const written = keys.map((key) => `replace(${key}, chr(1), '') AS ${key}`);
  const fields = keys.map((key, at) => `WHEN ${key} IS NOT NULL THEN ${at + 1}`).reverse();
  try {
    await runLong(
      load,
      `CREATE OR REPLACE TEMP TABLE ${STAGED} AS
       SELECT row_number() OVER ()::INT AS row, CASE ${fields.join(' ')} END AS fields,
         ${keys.map((key) => `${tidied(key)} AS ${key}`).join()}
       FROM (SELECT ${written.join()} FROM ${readCsv(grid.path, grid.delimiter, width, lenient)})`,
      'reading',
    );
  } catch (error) {
    if (!String(error).includes('Expected Number of Columns')) throw error;
    const wider = width < LIMITS.columns ? Math.min(width * 2, LIMITS.columns) : Infinity;
    return stage(load, grid, wider);
  }
  if (grid.sheet) return width;
  const [last = 0] = await selectRow<number>(load, `SELECT count(*)::INT FROM ${STAGED}`);
  const sql = `DELETE FROM ${STAGED} WHERE row = ${last} AND c0 = ${quoteText(END_LINE)}`;
  if ((await load.connection.run(sql)).rowsChanged === 0) throw unclosedQuote(load, last);
  return width;
}

export function firstRows(load: Load, width: number, from = 1): Promise<Row[]> {
  return select<Row>(
    load,
    `SELECT row, fields, [${keysOf(width).join()}] AS cells FROM ${STAGED}
     WHERE row BETWEEN ${from} AND ${from + SAMPLE_ROWS - 1} ORDER BY row`,
  );
}
