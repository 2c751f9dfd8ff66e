import type { Line } from './cells.js';

export type Reason =
  | 'empty row'
  | 'repeated header'
  | 'section heading'
  | 'note'
  | 'total'
  | 'unchecked total'
  | 'named row'
  | 'wrapped line'
  | 'aside';

type Ranges = readonly (readonly [first: number, last: number])[];

export const isWithin = ({ row }: Line, ranges: Ranges) =>
  ranges.some(([first, last]) => first <= row && row <= last);

/** What has been decided about the rows under a header. Any row that is not here is data. */
export class Verdicts {
  readonly dropped = new Map<Line, Reason>();
  /** Rows that are kept as data, though they might be this. */
  readonly doubts = new Map<Line, Reason>();

  /** Rows that are known to be data, whatever a later rule makes of them. */
  readonly records = new Set<Line>();

  /** Some rows may be a pivot table's sums, and only all the rows can show which. */
  needsAllRows = false;

  constructor(
    private readonly kept: Ranges,
    readonly hasAllRows: boolean,
  ) {}

  drop(line: Line, reason: Reason): void {
    if (this.#isSettled(line)) return;
    this.dropped.set(line, reason);
    this.doubts.delete(line);
  }

  doubt(line: Line, reason: Reason): void {
    if (!this.#isSettled(line)) this.doubts.set(line, reason);
  }

  droppedAs(reason: Reason): Line[] {
    return [...this.dropped].flatMap(([line, why]) => (why === reason ? line : []));
  }

  isTotal(line: Line | undefined): boolean {
    return line !== undefined && (this.dropped.get(line)?.endsWith('total') ?? false);
  }

  #isSettled(line: Line): boolean {
    return isWithin(line, this.kept) || this.dropped.has(line) || this.records.has(line);
  }
}
