import { groupBy } from '../../protocol/index.js';
import { counted, listed } from '../../semantic/index.js';
import { offer } from '../options.js';
import { shown, type Report } from '../report.js';
import { written, type Line } from './cells.js';
import type { Region } from './region.js';
import { leadOf } from './signs.js';
import type { Reason, Verdicts } from './verdicts.js';

const SHOWN_ROWS = 5;
const OFFERED_ROWS = 50;

function rowList(lines: readonly Line[]): string {
  const named = lines.map((line) => {
    const lead = written(leadOf(line));
    return lead ? `${line.row} (${shown(lead)})` : String(line.row);
  });
  return `${lines.length > 1 ? 'rows' : 'row'} ${listed(named, SHOWN_ROWS)}`;
}

const DROPPED: Readonly<Record<Reason, (count: number) => string>> = {
  'empty row': (count) => counted(count, 'empty row'),
  'repeated header': (count) => `${counted(count, 'repeat')} of the header`,
  'section heading': (count) => counted(count, 'section heading'),
  note: (count) => counted(count, 'note'),
  total: (count) => `${counted(count, 'total')} of other rows`,
  'unchecked total': (count) => `${counted(count, 'total')} that the other rows do not add up to`,
  'named row': (count) => `${counted(count, 'row')} as asked`,
  'wrapped line': (count) => `${counted(count, 'wrapped line')}, each joined to the text above`,
  aside: (count) => counted(count, 'side figure'),
};

const DOUBTED: Partial<Record<Reason, string>> = {
  'repeated header': 'part of the header',
  aside: 'a figure that sums should leave out',
};

function byReason(verdicts: ReadonlyMap<Line, Reason>): [Reason, Line[]][] {
  return [...groupBy(verdicts, ([, reason]) => reason)].map(([reason, entries]) => [
    reason,
    entries.map(([line]) => line).sort((a, b) => a.row - b.row),
  ]);
}

export function describeHeader({ header, titles }: Region, report: Report): void {
  const [first, last] = [header.naming[0]?.row, header.naming.at(-1)?.row];
  if (first === undefined) {
    report.notice(
      `No row holds column names. If one does, say ${offer('header-row', String(header.firstDataRow))}.`,
    );
  } else if (first !== last)
    report.notice(`The column names are joined from rows ${first} to ${last}.`);
  else report[first === 1 ? 'note' : 'notice'](`The column names are in row ${first}.`);
  if (titles.length > 0) report.notice(`Dropped what stands above the table: ${rowList(titles)}.`);
  const extra = header.lines.filter((line) => !header.naming.some(({ row }) => row === line.row));
  if (extra.length > 0)
    report.notice(`Dropped the units or details under the names: ${rowList(extra)}.`);
}

export function describeVerdicts(verdicts: Verdicts, report: Report): void {
  for (const [reason, lines] of byReason(verdicts.dropped)) {
    const text = `Dropped ${DROPPED[reason](lines.length)}: ${rowList(lines)}.`;
    report[reason === 'empty row' ? 'note' : 'notice'](text);
  }
  for (const [reason, lines] of byReason(verdicts.doubts)) {
    const rows = lines
      .slice(0, OFFERED_ROWS)
      .map(({ row }) => row)
      .join();
    const what = DOUBTED[reason] ?? `a ${reason}`;
    const text = `Kept as data, though it might be ${what}: ${rowList(lines)}. If it is, say ${offer('drop-rows', rows)}.`;
    // A heading adds nothing to a sum, but a total doubles it.
    report[reason === 'total' || reason === 'aside' ? 'caveat' : 'notice'](text);
  }
}
