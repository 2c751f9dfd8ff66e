import type { Line } from './cells.js';
import type { Mark } from './running-sums.js';
import { bare, LABEL_CELLS, type RowLabel } from './total-labels.js';

/** The labels of the rows so far that are no totals, to tie a total to the group that it names. */
export class SeenLabels {
  /** By its bare form, each spelling of a label, with the sums above the row that last had it. */
  readonly #labels = new Map<string, Map<string, Mark>>();

  add({ filled, cells }: Line, above: Mark): void {
    for (const at of filled.slice(0, LABEL_CELLS)) {
      const text = cells[at]?.toLowerCase() ?? '';
      const key = bare(text);
      this.#labels.set(key, (this.#labels.get(key) ?? new Map<string, Mark>()).set(text, above));
    }
  }

  has(cell: string | null | undefined): boolean {
    return this.#labels.has(bare(cell ?? ''));
  }

  /** Where the rows that a label names stand. One "Total Energies" does not name another. */
  named({ cells }: Line, { rest, column }: RowLabel): Mark[] {
    const own = cells[column]?.toLowerCase();
    return [...(this.#labels.get(rest) ?? [])].flatMap(([text, mark]) =>
      text === own ? [] : mark,
    );
  }
}
