import type { BodyLine, Region } from './body.js';
import { isBlank, isValue, signature, textColumns, type Line } from './cells.js';
import { compare, isWide } from './shape.js';
import { bare, totalLabel } from './total-labels.js';
import type { Verdicts } from './verdicts.js';

const NOTE =
  /^([*†‡©#`]|\(?[a-z\d]{1,2}[).] |\[\w+( \d+)?\] |\(\d+ rows?\b|(sources?|notes?|quelle|fuente|fonte|bron)\b ?[:：]|(generated|printed|exported|created|updated|downloaded|prepared|run) (on|by|at)\b|copyright|confidential|end of (the )?(report|file|data|statement)|page \d)|\b(19|20)\d\d.* \d?\d:\d\d/i;

const isProse = (text: string) =>
  NOTE.test(text) || (text.split(' ').length > 6 && /[.!]$/.test(text));

/** Drops rows without content, and the headers and titles that a paged report repeats. */
export function findFurniture(lines: readonly Line[], region: Region, verdicts: Verdicts): void {
  const { header, titles, shape } = region;
  const headers = new Set(shape.fill > 1 ? [...header.lines, ...titles].map(signature) : []);
  for (const line of lines) {
    const isRule = line.filled.every((at) => /^([-=_*~]{3,}|[-–—])$/.test(line.cells[at] ?? ''));
    if (isBlank(line) || (isRule && shape.fill > 1)) verdicts.drop(line, 'empty row');
    else if (headers.has(signature(line))) verdicts.drop(line, 'repeated header');
  }
}

/** True when the row's place or form shows that it is no record, whatever it says. */
function isOutOfPlace(line: Line, { shape, sample, merges, isSheet }: Region): boolean {
  const [lead = 0] = line.filled;
  const isShort =
    line.fields <= shape.fill / 2 && sample.some(({ fields }) => fields > line.fields);
  return (
    (shape.typed.includes(lead) && line.kinds[lead] === 'text') ||
    !shape.used.includes(lead) ||
    (isShort && !isSheet && hasEvenLines(sample, shape.fill)) ||
    merges.some(
      ({ firstRow, firstColumn, lastColumn }) =>
        firstRow === line.row && firstColumn === lead && lastColumn > lead,
    )
  );
}

/** True when records keep their empty cells, so that a short line stands out. */
const hasEvenLines = (sample: readonly Line[], fill: number) =>
  new Set(
    sample
      .slice(0, 200)
      .filter((line) => isWide(line, fill))
      .map(({ fields }) => fields),
  ).size === 1;

/** Drops what stands under the last record: sources, footnotes, balances and stamps. */
export function findFooter(lines: readonly BodyLine[], region: Region, verdicts: Verdicts): void {
  const { shape } = region;
  if (shape.fill < 2) return;
  const isRecord = (line: Line) => {
    if (verdicts.dropped.has(line)) return false;
    const { names, values } = compare(line, shape);
    const lead = line.cells[line.filled[0] ?? 0] ?? '';
    if (
      line.filled.length <= Math.max(2, shape.fill / 2) &&
      (lead.endsWith(':') || NOTE.test(lead)) &&
      line.filled.length < shape.fill
    )
      return false;
    // A balance has a label where a date belongs, a figure, and nothing else.
    const isBalance =
      names[0] === line.filled[0] &&
      textColumns(line).length === 1 &&
      line.filled.length <= shape.fill / 2;
    if (values.length > 0) return !isBalance;
    return (
      line.filled.length > shape.fill / 2 &&
      (names.length === 0 || line.filled.length >= shape.fill)
    );
  };
  const tail = lines.slice(lines.findLastIndex(isRecord) + 1);
  if (tail.length === lines.length) return;
  const isOutside = (line: Line) =>
    isOutOfPlace(line, region) ||
    compare(line, shape).names.length > 0 ||
    line.filled.some((at) => isProse(line.cells[at] ?? '') || line.cells[at]?.endsWith(':'));
  let start = tail.findIndex((line) => isBlank(line) || verdicts.isTotal(line) || isOutside(line));
  // Words that are strewn over the columns run on from the rows just above them.
  const first = tail[start];
  if (first && !isBlank(first) && !first.cells[shape.used[0] ?? 0] && !verdicts.isTotal(first))
    start = 0;
  for (const line of start < 0 ? [] : tail.slice(start)) verdicts.drop(line, 'note');
}

/** Drops the headings of sections. A record with only its name filled in looks the same, and stays. */
export function findHeadings(lines: readonly BodyLine[], region: Region, verdicts: Verdicts): void {
  const { shape, sample } = region;
  if (shape.fill < 2) return;
  const isLone = (line: Line) =>
    textColumns(line).length === 1 && line.filled.length === 1 && !verdicts.dropped.has(line);
  const lone = lines.flatMap((line, at) => (isLone(line) ? { line, at } : []));
  const totalled = new Set(
    lines.flatMap((line) =>
      verdicts.isTotal(line) ? textColumns(line).map((at) => totalLabel(line.cells[at])?.rest) : [],
    ),
  );
  const records = sample.filter(
    (line) => line.filled.length > 1 && !line.cells.some((cell) => totalLabel(cell)),
  );
  const hasRecords = shape.kinds.map((_, at) => records.some(({ cells }) => cells[at]));
  const firsts = new Map<string | null | undefined, number>();
  const firstUnder = ({ line, at }: (typeof lone)[number]) =>
    lines[at + 1]?.cells[line.filled[0] ?? 0];
  for (const each of lone) firsts.set(firstUnder(each), (firsts.get(firstUnder(each)) ?? 0) + 1);
  const isHeading = (each: (typeof lone)[number]) => {
    const { line, at } = each;
    const [column = 0] = line.filled;
    const text = line.cells[column] ?? '';
    const [before, after] = [lines[at - 1], lines[at + 1]];
    const opens = after !== undefined && !isBlank(after);
    return (
      isOutOfPlace(line, region) ||
      !hasRecords[column] ||
      totalled.has(bare(text)) ||
      text.endsWith(':') ||
      NOTE.test(text) ||
      (opens && before !== undefined && (isBlank(before) || verdicts.isTotal(before))) ||
      // Each section starts with the same item.
      (!!firstUnder(each) &&
        (firsts.get(firstUnder(each)) ?? 0) > 1 &&
        firsts.size <= lone.length / 2)
    );
  };
  const sure = new Set(lone.filter(isHeading));
  const areSections =
    sure.size >= lone.length / 2 && records.some((line) => line.kinds.some(isValue));
  const columns = new Set([...sure].map(({ line }) => line.filled[0]));
  for (const each of lone) {
    const { line, at } = each;
    const startsGroup =
      at === 0 || verdicts.dropped.has(lines[at - 1] ?? line) || isLone(lines[at + 1] ?? line);
    if (sure.has(each) || (areSections && columns.has(line.filled[0]) && startsGroup))
      verdicts.drop(
        line,
        NOTE.test(line.cells[line.filled[0] ?? 0] ?? '') ? 'note' : 'section heading',
      );
    else if (shape.fill > 2 && shape.typed.length > 0) verdicts.doubt(line, 'section heading');
  }
}
