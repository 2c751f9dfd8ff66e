import { rangesOf } from '../option-values.js';
import type { Load } from '../scratch.js';
import type { BodyLine } from './body.js';
import { countryGroups } from './country-groups.js';
import { findFooter, findRepeats } from './find-furniture.js';
import { findHeadings } from './find-headings.js';
import { findTotals } from './find-totals.js';
import { isWhole, type Region } from './region.js';
import { isWithin, Verdicts } from './verdicts.js';
import { findWrappedLines } from './wrapped-lines.js';

/** Each rule, in order. */
export function weighRows(
  { file: { options } }: Load,
  lines: readonly BodyLine[],
  region: Region,
): Verdicts {
  const verdicts = new Verdicts(rangesOf(options.keepRows), isWhole(lines, region));
  const doubtful = lines.find(({ row }) => row === region.header.doubtful?.row);
  if (doubtful) verdicts.doubt(doubtful, 'repeated header');
  findRepeats(lines, region, verdicts);
  if (region.shape.fill > 1) {
    findTotals(lines, region, verdicts);
    findWrappedLines(lines, region, verdicts);
    findHeadings(lines, region, verdicts);
    findFooter(lines, region, verdicts);
  }
  // Last, as a row that the user drops still counts towards the totals under it.
  const named = rangesOf(options.dropRows);
  for (const line of lines) if (isWithin(line, named)) verdicts.drop(line, 'named row');
  for (const line of countryGroups(lines, region))
    if (!isWithin(line, named)) verdicts.doubt(line, 'total');
  return verdicts;
}
