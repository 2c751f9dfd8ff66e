import type { Comparison } from './comparison.js';
import { droppedNames } from './dropped-names.js';
import { droppedOperations } from './dropped-operations.js';
import { droppedValues } from './dropped-values.js';
import type { Mismatch } from './facts.js';
import { inventions } from './invented.js';

/** Holds a query against its question in both directions: nothing dropped, nothing invented. */
export function reconcile(both: Comparison): Mismatch[] {
  if (both.facts.tables.length === 0)
    return [{ kind: 'no-table', text: 'The query reads no table.', firm: true }];
  const found = [droppedValues, droppedOperations, droppedNames, inventions].flatMap((check) =>
    check(both),
  );
  return [...new Map(found.map((mismatch) => [mismatch.text, mismatch])).values()];
}
