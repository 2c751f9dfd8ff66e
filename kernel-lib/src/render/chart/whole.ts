import { isMeasureName, splitName } from '../../protocol/index.js';
import { toNumber, type Field } from './fields.js';
import { queryShape, type Result } from './query-shape.js';

const ASKS_SHARE =
  /\b(shares?|proportions?|percent(age)?s?|fractions?|composition|split|mix|pie)\b|占比/i;
const NOT_ADDITIVE =
  /^(avg|average|mean|median|min|max|rate|ratio|per|pct|percent|percentage|share|distinct)$/;

/** The measure whose rows are the parts of one whole, if the question or its name says so. */
export function wholeOf(
  measures: readonly Field[],
  table: Result,
  question: string,
): Field | undefined {
  const asked = ASKS_SHARE.test(question);
  const parts = measures.filter(({ cells }) => cells.every((cell) => (toNumber(cell) ?? -1) >= 0));
  const share = parts.find(({ column, cells }) => {
    const total = cells.reduce<number>((sum, cell) => sum + Number(cell), 0);
    const words = splitName(column.name).join(' ');
    const called =
      asked || column.format === 'percent' || ASKS_SHARE.test(words) || /\bpct\b|%/.test(words);
    return called && (Math.abs(total - 1) < 0.011 || Math.abs(total - 100) < 1.1);
  });
  if (share) return measures.length <= 2 && !table.truncated ? share : undefined;
  const [only] = parts;
  if (!asked || !only || measures.length > 1 || queryShape(table).partial) return undefined;
  const { name, format } = only.column;
  if (format === 'percent' || splitName(name).some((word) => NOT_ADDITIVE.test(word)))
    return undefined;
  return isMeasureName(name) || only.cells.some((cell) => Number(cell) > 100) ? only : undefined;
}
