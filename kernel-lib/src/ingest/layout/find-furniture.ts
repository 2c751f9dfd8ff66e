import { isBlank, signature, textColumns, type Line } from './cells.js';
import type { Region } from './region.js';
import { compare } from './shape.js';
import { isLone, isNote, leadOf, outOfPlace } from './signs.js';
import type { Verdicts } from './verdicts.js';

const RULE = /^([-=_*~+]{2,}|[-–—])$/;
const BALANCE =
  /^((opening|closing|beginning|starting|ending) balance|(balance )?(brought|carried) forward|kontostand|(anfangs|end)?saldo|solde)\b/i;
/** More short rows than this under an empty one are records with gaps, not footnotes. */
const MOST_PLAIN_NOTES = 30;

/** Drops rows without content, and the headers, titles and balances that a paged report repeats. */
export function findRepeats(lines: readonly Line[], region: Region, verdicts: Verdicts): void {
  const { header, titles, shape } = region;
  const isTable = shape.fill > 1;
  const headers = new Set(isTable ? [...header.lines, ...titles].map(signature) : []);
  const dated = shape.kinds.indexOf('date');
  const isUndated = ({ kinds }: Line) =>
    dated >= 0 && (kinds[dated] === 'text' || !kinds.includes('date'));
  const withoutDigits = (line: Line) => signature(line).replace(/(?<=:[^\t]*)\d+/g, '0');
  const pageTitles = new Set(
    titles.filter(({ kinds }) => kinds.includes('text')).map(withoutDigits),
  );
  const names = new Set(header.lines.map(signature));
  const reach = header.firstDataRow - (titles[0]?.row ?? 0);
  // A page's title has another number each time, and the header under it.
  const opensPage = (line: Line, at: number) =>
    pageTitles.size > 0 &&
    line.filled.length < shape.fill &&
    pageTitles.has(withoutDigits(line)) &&
    lines.slice(at + 1, at + reach).some((below) => names.has(signature(below)));
  for (const [at, line] of lines.entries()) {
    const isRule = line.filled.every((at) => RULE.test(line.cells[at] ?? ''));
    if (isBlank(line) || (isRule && isTable)) verdicts.drop(line, 'empty row');
    else if (headers.has(signature(line)) || opensPage(line, at))
      verdicts.drop(line, 'repeated header');
    else if (isUndated(line) && BALANCE.test(leadOf(line))) verdicts.drop(line, 'note');
  }
}

function isRecord(line: Line, { shape }: Region): boolean {
  const { names, values } = compare(line, shape);
  const size = line.filled.length;
  const isSparse = size <= Math.max(2, shape.fill / 2) && size < shape.fill;
  if (isSparse && (leadOf(line).endsWith(':') || isNote(line))) return false;
  // A balance has a label where a date belongs, a figure, and nothing else.
  const isBalance =
    names[0] === line.filled[0] && textColumns(line).length === 1 && size <= shape.fill / 2;
  if (values.length > 0) return !isBalance;
  return size > shape.fill / 2 && (names.length === 0 || size >= shape.fill);
}

/** Drops what stands under the last record: sources, footnotes, balances and stamps. */
export function findFooter(lines: readonly Line[], region: Region, verdicts: Verdicts): void {
  const { shape } = region;
  const end = lines.findLastIndex((line) => !verdicts.dropped.has(line) && isRecord(line, region));
  if (shape.fill < 2 || end < 0) return;
  const tail = lines.slice(end + 1);
  const isOutOfPlace = outOfPlace(region);
  const hasLoneRecords = lines
    .slice(0, end)
    .some((line) => isLone(line) && !verdicts.dropped.has(line));
  const gapEnds = !hasLoneRecords && tail.filter(isLone).length <= MOST_PLAIN_NOTES;
  const isSentence = (text: string) => text.split(' ').length > 6 && /[.!]$/.test(text);
  const startsFooter = (line: Line) =>
    isBlank(line)
      ? gapEnds
      : verdicts.isTotal(line) ||
        isOutOfPlace(line) ||
        isNote(line) ||
        leadOf(line).endsWith(':') ||
        compare(line, shape).names.length > 0 ||
        (!hasLoneRecords && isSentence(leadOf(line)));
  const start = tail.findIndex(startsFooter);
  const first = tail[start];
  if (!first) return;
  // Words that are strewn over the columns run on from the rows just above them.
  const isStrewn = !verdicts.dropped.has(first) && !first.cells[shape.used[0] ?? 0] && gapEnds;
  for (const line of tail.slice(isStrewn ? 0 : start)) verdicts.drop(line, 'note');
}
