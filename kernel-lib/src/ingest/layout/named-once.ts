import { isDeepStrictEqual } from 'node:util';
import { namesId, namesRemark } from '../types/column-names.js';
import { isValue, type Line } from './cells.js';
import type { Region } from './region.js';
import type { Verdicts } from './verdicts.js';

/** Beside the figures, longer texts are remarks and not the names of groups. Nor are addresses. */
const LONGEST_NAME = 40;
/** So many rows are not in order by chance. */
const BEYOND_CHANCE = 5;
/** A list of records would repeat the values of such a column, unlike its firms or coupons. */
const GROUP_NAME =
  /(^|[^a-z])(category|class|continent|country|day|department|division|group|kind|month|quarter|region|scenario|section|segment|stage|team|type|week|year)$/i;

/** A row that has a name in the column, and the rows below that leave it blank. */
type Block = readonly [Line, ...Line[]];

interface Column {
  readonly at: number;
  readonly name: string;
  /** True if only groups stand to its left. */
  readonly leads: boolean;
  /** The nearest of those groups. */
  readonly outer: number | undefined;
  /** The column that tells a group's records apart. */
  readonly item: number | undefined;
  readonly holdsPeriods: boolean;
  /** True if each record has a date of its own. */
  readonly isDated: boolean;
}

/**
 * The columns that name each group in its first row only, as a pivot table does, and those of which
 * the first rows cannot tell whether they do. `known` are those that subtotals have shown to.
 */
export function namedOnce(
  { sample, shape }: Region,
  names: readonly string[],
  verdicts: Verdicts,
  known: readonly number[],
): { groups: number[]; doubted: number[] } {
  const dropped = new Map([...verdicts.dropped].map(([{ row }, reason]) => [row, reason]));
  const records = sample.filter(({ row, filled }) => !dropped.has(row) && filled.length > 0);
  const isFull = (at: number) => records.every(({ cells }) => cells[at]);
  const items = shape.used.filter((at) => shape.kinds[at] !== 'number' && isFull(at));
  const isDated = items.some((at) => shape.kinds[at] === 'date');
  const [groups, doubted] = [[...known], [] as number[]];
  for (const [place, at] of shape.used.entries()) {
    const name = names[at] ?? '';
    if (known.includes(at) || !records[0]?.cells[at] || isFull(at) || namesRemark(name)) continue;
    const left = shape.used.slice(0, place);
    const leads = left.every((other) => groups.includes(other) || doubted.includes(other));
    const isLabel = shape.kinds[at] === 'text' || (leads && shape.kinds[at] !== 'number');
    if (!isLabel && !(leads && namesId(name))) continue;
    const outer = leads ? left.findLast((other) => groups.includes(other)) : undefined;
    const item = items.find((one) => one > at) ?? items[0];
    const holdsPeriods = shape.kinds[at] === 'date' || shape.kinds[at] === 'year';
    const column = { at, name, leads, outer, item, holdsPeriods, isDated };
    const blocks = blocksOf(records, at);
    // A name is given again under a new page's header, or in the next outer group.
    const startsAfresh = ({ row, cells }: Line) =>
      dropped.has(row - 1) || (outer !== undefined && !!cells[outer]);
    const crosses = ({ row, cells }: Line) =>
      !cells[at] &&
      (dropped.get(row - 1) === 'section heading' || (outer !== undefined && !!cells[outer]));
    if (records.some(crosses) || !blocks.every(opensGroup(column, startsAfresh))) continue;
    const verdict = (leads ? weighLeading : weighInner)(blocks, column);
    if (verdict) (verdict === 'group' ? groups : doubted).push(at);
  }
  return { groups, doubted };
}

function blocksOf(records: readonly Line[], at: number): Block[] {
  const blocks: [Line, ...Line[]][] = [];
  for (const record of records) {
    if (record.cells[at]) blocks.push([record]);
    else blocks.at(-1)?.push(record);
  }
  return blocks;
}

/** Whoever writes a name twice running, or writes "n/a", does not use blanks to repeat one. */
const opensGroup =
  ({ at, leads }: Column, startsAfresh: (line: Line) => boolean) =>
  ([line]: Block, place: number, blocks: readonly Block[]) => {
    const [label, kind] = [line.cells[at] ?? '', line.kinds[at]];
    const isName = leads
      ? isValue(kind) || /[\p{L}\d]/u.test(label)
      : label.length <= LONGEST_NAME && /\p{L}\p{L}/u.test(label) && !/@|:\/\//.test(label);
    const isNew = label !== blocks[place - 1]?.[0].cells[at] || startsAfresh(line);
    return kind !== 'missing' && isName && isNew;
  };

type Verdict = 'group' | 'doubt' | undefined;

function weighLeading(blocks: readonly Block[], column: Column): Verdict {
  const { at, name, outer, item, holdsPeriods, isDated } = column;
  const blanks = blocks.flat().length - blocks.length;
  const labels = blocks.map(([{ cells }]) => cells[at] ?? '');
  if (outer !== undefined)
    return item !== undefined || blanks >= blocks.length ? 'group' : undefined;
  if (blocks.length === 1) return blanks > 1 ? 'doubt' : undefined;
  const namesGroups = GROUP_NAME.test(name) && areDistinct(labels);
  // A list that is sorted by the column has all of its blanks at the end.
  if (blocks.slice(0, -1).every((block) => block.length === 1))
    return blanks > 1 && (namesGroups || blocks.length < BEYOND_CHANCE) ? 'doubt' : undefined;
  const isSorted = ascends(labels) || ascends(labels.toReversed());
  const isPivoted =
    isSorted && item !== undefined && blocks.every((block) => ascends(cellsOf(block, item)));
  const areSerial = labels.every((label) => /\d/.test(label));
  const areSortedNames = isSorted && !areSerial && blocks.length >= BEYOND_CHANCE;
  // Cheque numbers rise by themselves down a list that is in another order.
  const runsOn = isDated || (item !== undefined && ascends(cellsOf(blocks.flat(), item)));
  const isOrdered = areSortedNames || (isSorted && !runsOn && (holdsPeriods || blocks.length > 2));
  // Fewer blanks are gaps in a list, unless its order says otherwise.
  if (blanks < 2 || 3 * blanks < blocks.length) {
    if (isPivoted && blanks >= BEYOND_CHANCE) return isOrdered ? 'group' : 'doubt';
    return areSortedNames ? 'doubt' : undefined;
  }
  if ((isPivoted && isOrdered) || listAlike(blocks, item) || startAlike(blocks, item))
    return 'group';
  if (blanks < blocks.length) return item === undefined ? undefined : 'doubt';
  // An order's number stands once with its customer. An invoice's stands alone, where there is one.
  const isPaired = blocks.flat().every(({ cells }) => !cells[at] === !cells[at + 1]);
  const opensLines = isOrdered && areSerial && (holdsPeriods || isPaired);
  return namesGroups || areSortedNames || opensLines ? 'group' : 'doubt';
}

/** Away from the left edge, a sparse column is as likely to hold what only some records have. */
function weighInner(blocks: readonly Block[], { at, name, item }: Column): Verdict {
  if (blocks.length < 2 || blocks.some((block) => block.length < 2)) return undefined;
  if (blocks.flat().length < BEYOND_CHANCE) return undefined;
  if (listAlike(blocks, item)) return GROUP_NAME.test(name) ? 'group' : 'doubt';
  return areDistinct(blocks.map(([{ cells }]) => cells[at] ?? '')) ? 'doubt' : undefined;
}

const cellsOf = (block: readonly Line[], at: number) => block.map(({ cells }) => cells[at] ?? '');

const areDistinct = (texts: readonly string[]) => new Set(texts).size === texts.length;

function ascends(texts: readonly string[]): boolean {
  const order = new Intl.Collator('en', { numeric: true });
  return texts.slice(1).every((text, at) => order.compare(texts[at] ?? '', text) < 0);
}

/** Each group goes through the very same list. */
function listAlike(blocks: readonly Block[], item: number | undefined): boolean {
  if (item === undefined) return false;
  const [first = [], ...others] = blocks.map((block) => cellsOf(block, item));
  return new Set(first).size > 1 && others.every((list) => isDeepStrictEqual(list, first));
}

/** Each group goes through a list from the same start, as through the months. */
function startAlike(blocks: readonly Block[], item: number | undefined): boolean {
  if (item === undefined) return false;
  const lists = blocks.map((block) => cellsOf(block, item));
  return lists.every((list) => list[0] === lists[0]?.[0] && areDistinct(list));
}
