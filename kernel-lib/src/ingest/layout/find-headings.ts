import { isBlank, textColumns, type Line } from './cells.js';
import type { Region } from './region.js';
import { hasFigures, isLone, isNote, leadOf, outOfPlace } from './signs.js';
import { bare, totalLabel } from './total-labels.js';
import type { Verdicts } from './verdicts.js';

/** Drops the headings of sections. A record with only its name filled in looks the same, and stays. */
export function findHeadings(lines: readonly Line[], region: Region, verdicts: Verdicts): void {
  const { shape, sample } = region;
  const isKept = (line: Line) => !verdicts.dropped.has(line);
  // A heading has a record under it.
  const lastRecord = lines.findLastIndex((line) => line.filled.length > 1 && isKept(line));
  const lone = lines.slice(0, Math.max(lastRecord, 0)).flatMap((line, at) => {
    const [before, after, column = 0] = [lines[at - 1], lines[at + 1], line.filled[0]];
    return isLone(line) && isKept(line) ? { line, before, after, column } : [];
  });
  if (lone.length === 0) return;

  const totalled = new Set(
    lines
      .filter((line) => verdicts.isTotal(line))
      .flatMap((line) => textColumns(line).map((at) => totalLabel(line.cells[at])?.rest)),
  );
  const records = sample.filter((line) => line.filled.length > 1 && !totalLabel(leadOf(line)));
  const recordsStart = Math.min(...records.map(({ filled }) => filled[0] ?? 0));
  const isOfFigures = records.some(hasFigures);
  const firstItems = new Set(lone.map(({ after, column }) => after?.cells[column]));
  const headings = new Set(lone.map(({ line }) => leadOf(line)));
  const startAlike =
    firstItems.size <= headings.size / 2 &&
    [...firstItems].every((item) => item && !headings.has(item));
  const isOutOfPlace = outOfPlace(region);
  const sure = new Set(
    lone.filter(
      ({ line, before, after, column }) =>
        isOutOfPlace(line) ||
        isNote(line) ||
        leadOf(line).endsWith(':') ||
        totalled.has(bare(leadOf(line))) ||
        (records.length > 0 && column < recordsStart) ||
        (isOfFigures && startAlike) ||
        (isOfFigures &&
          !isBlank(after) &&
          !!before &&
          (isBlank(before) || verdicts.isTotal(before))),
    ),
  );
  const areSections = isOfFigures && sure.size >= lone.length / 2;
  const columns = new Set([...sure].map(({ column }) => column));
  for (const each of lone) {
    const { line, before, after, column } = each;
    const startsGroup = !before || !isKept(before) || (!!after && isLone(after));
    if (sure.has(each) || (areSections && columns.has(column) && startsGroup))
      verdicts.drop(line, isNote(line) ? 'note' : 'section heading');
    else if (shape.fill > 2 && isOfFigures) verdicts.doubt(line, 'section heading');
  }
}
