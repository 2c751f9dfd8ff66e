import { setImmediate } from 'node:timers/promises';
import { writeXlsxStream } from 'hucre/xlsx';
import { AskbookError, clockTime, isIdName, isLongNumber } from '../../protocol/index.js';
import type { Cell, Column, Table } from '../../protocol/index.js';

const LONGEST_TEXT = 32_767;
const PIECE_BYTES = 1 << 19;
const DATE_FORMATS: Partial<Record<Column['type'], string>> = {
  date: 'yyyy-mm-dd',
  timestamp: 'yyyy-mm-dd hh:mm:ss',
};

/** The table as an Excel file, in which every value has its type and none is a formula. */
export async function* workbookPieces({ columns, rows }: Table): AsyncGenerator<Uint8Array> {
  const writers = columns.map(cellWriter);
  async function* sheetRows() {
    yield columns.map((column) => sheetText(column.name, column));
    for (const [at, row] of rows.entries()) {
      if (at % 2000 === 0) await setImmediate();
      yield writers.map((write, column) => write(row[column] ?? null));
    }
  }
  const stream = writeXlsxStream(sheetRows(), {
    name: 'Result',
    freezePane: { rows: 1 },
    columns: columns.map(({ name, type }, at) => {
      // A date in too narrow a column shows as ####.
      const sample = rows.slice(0, 200).map((row) => JSON.stringify(row[at] ?? '').length);
      return {
        width: Math.min(50, Math.max(8, name.length, ...sample) + 2),
        numFmt: DATE_FORMATS[type],
      };
    }),
  });
  let held: Uint8Array[] = [];
  let size = 0;
  for await (const piece of stream) {
    held.push(piece);
    size += piece.length;
    if (size < PIECE_BYTES) continue;
    yield Buffer.concat(held);
    [held, size] = [[], 0];
  }
  yield Buffer.concat(held);
}

function cellWriter(column: Column) {
  const isId = isIdName(column.name);
  return (cell: Cell): Date | boolean | number | string | null => {
    if (cell === null || typeof cell === 'boolean') return cell;
    if (typeof cell === 'object') return sheetText(JSON.stringify(cell), column);
    if (typeof cell === 'number') return isLongNumber(cell, isId) ? String(cell) : cell;
    // Excel has no dates before 1900.
    if (DATE_FORMATS[column.type] && /^(19|[2-9]\d)\d\d-\d\d-\d\d(T[\d:.+Z-]+)?$/.test(cell))
      return new Date(cell.includes('T') ? `${clockTime(cell)}Z` : cell);
    return sheetText(cell, column);
  };
}

function sheetText(text: string, { name }: Column): string {
  if (text.length > LONGEST_TEXT) {
    const cause = `A value in ${name} is longer than the 32,767 characters that a cell of Excel holds.`;
    throw new AskbookError('too-large', cause, 'Download it as CSV.');
  }
  // Excel reads `_x0041_` as an escape for A, and refuses a file with a noncharacter.
  return text.replace(/_(?=x[\da-f]{4}_)|[\ufffe\uffff]/gi, (found) => {
    return `_x${found.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`;
  });
}
