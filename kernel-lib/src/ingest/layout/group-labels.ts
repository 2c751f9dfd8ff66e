import { distinctNames } from '../../protocol/index.js';
import { listOf } from '../option-values.js';
import type { Load } from '../scratch.js';
import type { BodyLine } from './body.js';
import { namedOnce } from './named-once.js';
import type { Region } from './region.js';
import { LABEL_CELLS } from './total-labels.js';
import type { Verdicts } from './verdicts.js';

/** The columns whose blanks repeat the value above, and those whose blanks might. */
export function groupColumns(
  { file }: Load,
  region: Region,
  names: readonly string[],
  lines: readonly BodyLine[],
  verdicts: Verdicts,
): { groups: number[]; doubted: number[] } {
  if (file.options.fill === undefined)
    return namedOnce(region, names, verdicts, reportGroups(region, names, lines, verdicts));
  const given = listOf(file.options.fill.toLowerCase());
  // A column with a blank or repeated name is known by the one that it gets.
  const { kinds, used } = region.shape;
  const columns = [...kinds.keys()].filter((at) => names[at] || used.includes(at));
  const known = distinctNames(columns.map((at) => names[at] ?? ''));
  const groups = columns.filter((_, place) => given.includes(known[place]?.toLowerCase() ?? ''));
  return { groups, doubted: [] };
}

/** Those in which a report with headings or subtotals names each group once. */
function reportGroups(
  { shape }: Region,
  names: readonly string[],
  lines: readonly BodyLine[],
  verdicts: Verdicts,
): number[] {
  const isBreak = (line: BodyLine | undefined) => !line || verdicts.dropped.has(line);
  const isHeading = (line: BodyLine) => verdicts.dropped.get(line) === 'section heading';
  const subtotals = lines.filter((line) => verdicts.isTotal(line)).length;
  const margin = headingColumn(lines, verdicts);
  const columns = shape.kinds.flatMap((_, at) =>
    names[at] || shape.used.includes(at) || at === margin ? at : [],
  );
  return columns.slice(0, LABEL_CELLS).filter((at) => {
    const records = lines.filter((line) => !verdicts.dropped.has(line));
    const named = records.filter(({ cells }) => cells[at]).length;
    if (named === records.length) return false;
    if (named === 0)
      return (
        at === margin || (!!names[at] && lines.some((line) => isHeading(line) && line.cells[at]))
      );
    // Every name opens a group, and the column is no figure.
    const opens = lines.every(
      (line, index) => isBreak(line) || !line.cells[at] || isBreak(lines[index - 1]),
    );
    const isKey = shape.kinds[at] !== 'number' || at === columns[0];
    return subtotals > 1 && opens && isKey && !!records[0]?.cells[at];
  });
}

/** The one column that holds the headings, if each record has the nearest above it as its own. */
function headingColumn(lines: readonly BodyLine[], verdicts: Verdicts): number | undefined {
  const columns = new Set<number | undefined>();
  let isOpen = false;
  for (const line of lines) {
    const reason = verdicts.dropped.get(line);
    if (!reason && !isOpen) return undefined;
    if (verdicts.isTotal(line)) isOpen = false;
    if (reason !== 'section heading') continue;
    columns.add(line.filled[0]);
    isOpen = true;
  }
  return columns.size === 1 ? [...columns][0] : undefined;
}
