import { choicesOf, listOf } from '../option-values.js';
import { unreadable } from '../refusals.js';
import { shown } from '../report.js';
import type { Load } from '../scratch.js';

/** Refuses an option for a column that no table of the file has. */
export function checkNamedColumns(load: Load, names: readonly string[]): void {
  const { dates, decimal, negative, types, fill } = load.file.options;
  const named = [dates, decimal, negative, types].flatMap((option) => choicesOf(option));
  const filled = fill === 'none' ? [] : listOf(fill?.toLowerCase());
  const unknown = [...named.map(({ column }) => column), ...filled].find(
    (column) => column !== undefined && !names.some((name) => name.toLowerCase() === column),
  );
  if (unknown === undefined || load.file.inFolder) return;
  const remedy = `Its columns are ${names.slice(0, 40).map(shown).join(', ')}.`;
  throw unreadable(load, `an option names the column ${shown(unknown)}, which it lacks`, remedy);
}
