import { AskbookError, formatCount } from '../protocol/index.js';

/** What a process can hold and pass on, whatever the row cap. Past it, Node would end abruptly. */
export const LARGEST_RESULT = { rows: 2_000_000, cells: 20_000_000, characters: 300_000_000 };

/** Measures a result as its rows arrive, and throws `too-large` at the first that does not fit. */
export class ResultSize {
  readonly #size = { rows: 0, cells: 0, characters: 0 };

  constructor(private readonly rowCap: number) {}

  add(row: readonly unknown[]): void {
    const size = this.#size;
    // The row past the cap only tells that there are more.
    if (size.rows === this.rowCap) return;
    size.rows += 1;
    size.cells += row.length;
    for (const cell of row) this.#addCell(cell);
    if (size.rows > LARGEST_RESULT.rows) throw tooLarge('rows');
    if (size.cells > LARGEST_RESULT.cells) throw tooLarge('cells');
    if (size.characters > LARGEST_RESULT.characters) throw tooLarge('characters');
  }

  #addCell(cell: unknown): void {
    if (typeof cell === 'string') this.#size.characters += cell.length;
    if (typeof cell !== 'object' || cell === null) return;
    const members = Object.values(cell);
    this.#size.cells += members.length;
    for (const member of members) this.#addCell(member);
  }
}

function tooLarge(unit: keyof typeof LARGEST_RESULT): AskbookError {
  return new AskbookError(
    'too-large',
    `The result has more than ${formatCount(LARGEST_RESULT[unit])} ${unit}, which is all that Askbook holds in memory.`,
    'Aggregate or filter it, select fewer columns, or lower the row cap.',
  );
}
