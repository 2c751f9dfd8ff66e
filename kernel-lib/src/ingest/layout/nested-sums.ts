import type { BodyLine } from './body.js';
import { textColumns } from './cells.js';
import { commonFigures, oddsAgainstChance } from './chance.js';
import { END_ROWS, type Region } from './region.js';
import type { Verdicts } from './verdicts.js';

/** How many rows a sum is looked for in. */
const MOST_MEMBERS = 400;
/** Odds against chance, as powers of ten: for a row to count, to be doubted or to need no other, and for a whole hierarchy. */
const ODDS = { counted: 1.5, doubted: 2, alone: 3.5, hierarchy: 6 };
/** How many wholes may stand above a list, as the EU and the euro area do above countries. */
const MOST_WHOLES = 4;

interface Sum {
  readonly line: BodyLine;
  readonly members: readonly BodyLine[];
  readonly odds: number;
}

/**
 * Official tables list regions among their districts, to any depth, with no word of a total. Only
 * tables without dates are weighed: in a ledger, a payment equals the invoices above it.
 */
export function findNestedSums(figures: readonly BodyLine[], region: Region, verdicts: Verdicts) {
  if (region.shape.kinds.includes('date')) return;
  const isAll = verdicts.hasAllRows;
  const rows = (isAll ? figures : figures.slice(0, END_ROWS)).filter(
    (line) => !verdicts.dropped.has(line) && textColumns(line).length > 0,
  );
  const sums = likeliestSums(rows);
  const members = new Set(sums.flatMap((sum) => sum.members));
  const covered = new Set([...members, ...sums.map(({ line }) => line)]);
  // In a long list a few rows add up by chance. A hierarchy takes in most of it.
  const isProven = oddsOf(sums) >= ODDS.hierarchy && covered.size > rows.length / 2;
  if (!isAll) verdicts.needsAllRows ||= isProven;
  const chances = Math.log10(rows.length);
  for (const { line, odds } of sums) {
    // A chance sum would spoil the true one above it, and so leave rows uncovered.
    const isSure =
      covered.size === rows.length || members.has(line) || odds - chances >= ODDS.alone;
    if (isProven && isAll && isSure) verdicts.drop(line, 'total');
    else if (isProven || odds - chances >= ODDS.doubted) verdicts.doubt(line, 'total');
  }
  if (!isAll) return;
  if (isProven && covered.size === rows.length)
    for (const line of rows) verdicts.doubts.delete(line);
  const rest = rows.filter((line) => !verdicts.dropped.has(line));
  for (const line of overlapping(rows, rest)) verdicts.doubt(line, 'total');
}

const oddsOf = (sums: readonly Sum[]) => sums.reduce((all, { odds }) => all + odds, 0);

/** Sums stand either above their rows or below them. */
function likeliestSums(rows: readonly BodyLine[]): Sum[] {
  const [closing, opening] = [sumsIn(rows), sumsIn(rows.toReversed())];
  const found = oddsOf(closing) > oddsOf(opening) ? closing : opening;
  if (found.length < 2 || oddsOf(found) < ODDS.hierarchy) return found;
  const order = found === closing ? rows : rows.toReversed();
  // Among proven groups, a region with one district repeats its figures.
  const inEveryColumn = sumsIn(order, 1, 1);
  return inEveryColumn.length >= found.length / 2 ? inEveryColumn : sumsIn(order, 1);
}

/** Each row that equals the sum of those just before it. It then stands for them. */
function sumsIn(rows: readonly BodyLine[], leastMembers = 2, share = 0.5): Sum[] {
  const [open, found] = [[] as BodyLine[], [] as Sum[]];
  const isSum = new Set<BodyLine>();
  const isCommon = commonFigures(rows);
  for (const line of rows) {
    const sums = line.values.map(() => 0);
    const reach = line === rows.at(-1) ? Infinity : MOST_MEMBERS;
    const most = isCommon(line) ? 0 : Math.min(open.length, reach);
    for (let count = 1; count <= most; count += 1) {
      const member = open[open.length - count] ?? line;
      for (let at = 0; at < sums.length; at += 1)
        sums[at] = (sums[at] ?? 0) + (member.values[at] ?? 0);
      if (count < leastMembers || (count === 1 && isSum.has(member))) continue;
      const odds = oddsAgainstChance(line.values, sums, count, share);
      // Rows of zeros would make a sum of any row that repeats its neighbour.
      const terms =
        odds < ODDS.counted
          ? 0
          : open.slice(-count).filter(({ values }) => values.some(Boolean)).length;
      if (terms < leastMembers) continue;
      found.push({ line, members: open.splice(-count), odds });
      isSum.add(line);
      break;
    }
    open.push(line);
  }
  return found;
}

/** Wholes above a list, or a second breakdown of the whole: rows that the rows under them add up to again. */
function overlapping(rows: readonly BodyLine[], rest: readonly BodyLine[]): BodyLine[] {
  const sums = rest[0]?.values.map(() => 0) ?? [];
  let first = 0;
  for (let from = rest.length - 1; from >= 0; from -= 1) {
    for (const [at, value] of rest[from]?.values.entries() ?? [])
      sums[at] = (sums[at] ?? 0) + (value ?? 0);
    const count = rest.length - from;
    const isTheirSum = ({ values, row }: BodyLine) =>
      row < (rest[from]?.row ?? 0) && oddsAgainstChance(values, sums, count) >= ODDS.alone;
    if (count > Math.max(2, rest.length / 3) && rows.slice(0, MOST_WHOLES).some(isTheirSum))
      first = from;
  }
  return rest.slice(0, first);
}
