// Signs that a row is no record.
import { isValue, type Line } from './cells.js';
import type { Region } from './region.js';
import { isWide } from './shape.js';

const NOTE = new RegExp(
  [
    String.raw`^([*†‡©]|# |\x60{3}|\(\d+ rows?\b|copyright|confidential|page \d)`,
    // A footnote's mark, and then a sentence.
    String.raw`^(\(?[a-z\d]\)|\d\d?\.|\[\w+( \d+)?\]) +\S+ \S+ \S+ `,
    String.raw`^(sources?|notes?|quelle|fuente|fonte|bron) ?[:：]`,
    '^([注註]|資料|出典|备注|来源)[\\d)）:：]|^※',
    String.raw`^(generated|printed|exported|created|updated|downloaded|prepared|run) (on|by|at)\b`,
    String.raw`^((row|record) )?(count|rows|records): ?\d+$|^\d+ (rows?|records?)\b|^\S{1,3} = \p{L}`,
    String.raw`^end of (the )?(report|file|data|statement)`,
    String.raw`^\P{L}*(\p{L}{1,2}\P{L}+)*\p{L}{3}.*\b(19|20)\d\d.* \d?\d:\d\d`,
  ].join('|'),
  'iu',
);

export const leadOf = ({ cells, filled }: Line) => cells[filled[0] ?? 0] ?? '';

export const isNote = (line: Line) =>
  line.kinds[line.filled[0] ?? 0] === 'text' && NOTE.test(leadOf(line));

export const isLone = ({ filled, kinds }: Line) =>
  filled.length === 1 && kinds[filled[0] ?? 0] === 'text';

export const hasFigures = ({ filled, kinds }: Line) => filled.length > 1 && kinds.some(isValue);

/** Gives a test of whether a row's place or form shows that it is no record, whatever it says. */
export function outOfPlace({ shape, sample, merges, isSheet }: Region): (line: Line) => boolean {
  // Where records keep their empty cells, a short line stands out.
  const lengths = new Set(
    sample.filter((line) => isWide(line, shape.fill)).map(({ fields }) => fields),
  );
  const isEven = !isSheet && lengths.size === 1 && shape.fill > 2;
  const mergedAcross = new Set(
    merges
      .filter(({ firstColumn, lastColumn }) => lastColumn > firstColumn)
      .map(({ firstRow, firstColumn }) => `${firstRow} ${firstColumn}`),
  );
  return ({ row, fields, filled: [lead = 0], kinds }) =>
    (shape.typed.includes(lead) && kinds[lead] === 'text') ||
    !shape.used.includes(lead) ||
    (isEven && fields <= shape.fill / 2) ||
    mergedAcross.has(`${row} ${lead}`);
}
