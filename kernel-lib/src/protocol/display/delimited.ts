import type { Cell, Column, Table } from '../table.js';
import { formatCount } from './captions.js';
import { isIdName } from './column-names.js';

const FORMULA = /^[\s]*[=+\-@＝＋－＠]/;
const MONTH =
  '(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?';
/** Text that a spreadsheet would turn into a number, date, time, truth value or error. */
const CONVERTED = new RegExp(
  String.raw`^\s*(?:(?=.*\d)(?:[\d\s.,:/%()$€£¥年月日-]|${MONTH})+(?:e[+-]?\d+|[ap]m?)?|true|false|#\S+[!?]|#n/a)\s*$`,
  'i',
);
const SPREADSHEET_DIGITS = 15;

/** A number that a spreadsheet would round, or an id that it would show as 1.2E+11. */
export function isLongNumber(cell: number | string, isId: boolean): boolean {
  if (typeof cell === 'number')
    return (
      Number.isInteger(cell) && Math.abs(cell) >= (isId ? 1e11 : 1e15) && Math.abs(cell) < 1e21
    );
  return cell.replace(/\D/g, '').replace(/^0+/, '').length > SPREADSHEET_DIGITS;
}

/** The date and clock time as written, without the offset, which a spreadsheet cannot hold. */
export function clockTime(timestamp: string): string {
  return timestamp.replace(/(?<=:\d\d(\.\d+)?)(Z|[+-][\d:]+)$/, '');
}

/** Writes lines for a spreadsheet to read, in which text stays text and is never a formula. */
export class DelimitedWriter {
  #marked = 0;
  readonly #fields: ((cell: Cell) => string)[];

  constructor(
    private readonly columns: Table['columns'],
    private readonly separator: ',' | '\t',
  ) {
    this.#fields = columns.map((column) => this.#fieldWriter(column));
  }

  header(): string {
    // Excel takes a file that starts with ID for another format.
    const names = this.columns.map(({ name }) =>
      /^ID\w*$/.test(name) ? `"${name}"` : this.#text(name),
    );
    return `${names.join(this.separator)}\r\n`;
  }

  lines(rows: Table['rows']): string {
    const line = (row: readonly Cell[]) =>
      this.#fields.map((write, at) => write(row[at] ?? null)).join(this.separator);
    return rows.map((row) => `${line(row)}\r\n`).join('');
  }

  /** What was done to the values written so far. */
  notices(): string[] {
    const count =
      this.#marked === 1 ? 'One value starts' : `${formatCount(this.#marked)} values start`;
    const text = `${count} with an apostrophe or a tab, which keeps text as text in a spreadsheet. An Excel download needs neither.`;
    return this.#marked > 0 ? [text] : [];
  }

  #fieldWriter({ name, type }: Column): (cell: Cell) => string {
    const isId = isIdName(name);
    const dated = type === 'date' || type === 'timestamp';
    return (cell) => {
      if (cell === null) return '';
      if (typeof cell === 'boolean') return cell ? 'TRUE' : 'FALSE';
      if (typeof cell === 'object') return this.#text(JSON.stringify(cell));
      if (typeof cell === 'number' || (type === 'number' && /^-?\d+(\.\d+)?$/.test(cell)))
        return isLongNumber(cell, isId) ? this.#mark('\t', String(cell)) : String(cell);
      if (dated && /^\d{4}-\d\d-\d\d(T[\d:.+Z-]+)?$/.test(cell))
        return clockTime(cell).replace('T', ' ');
      return this.#text(cell);
    };
  }

  #text(text: string): string {
    if (FORMULA.test(text)) return this.#mark("'", text);
    // A short whole number comes back from a spreadsheet as it went in.
    if (text.length <= 64 && CONVERTED.test(text) && !/^(0|[1-9]\d{0,10})$/.test(text))
      return this.#mark('\t', text);
    return /^$|[",;\t\r\n]/.test(text) ? quote(text) : text;
  }

  #mark(prefix: string, text: string): string {
    this.#marked++;
    return quote(prefix + text);
  }
}

function quote(text: string): string {
  return `"${text.replaceAll('"', '""')}"`;
}
