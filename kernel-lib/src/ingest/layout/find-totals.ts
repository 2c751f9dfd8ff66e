import type { BodyLine } from './body.js';
import { isValue } from './cells.js';
import { findGroupRows } from './group-rows.js';
import { closingSummaries, FOOT_ROWS } from './closing-rows.js';
import { findAsides } from './find-asides.js';
import { findNestedSums } from './nested-sums.js';
import type { Region } from './region.js';
import { agreement, between, RunningSums, type Mark } from './running-sums.js';
import { SeenLabels } from './seen-labels.js';
import { labelOf, namesStatistic, totalLabel } from './total-labels.js';
import { judgeUnnamed } from './unnamed-total.js';
import { judgeLabelled, type Evidence } from './weigh-total.js';
import type { Verdicts } from './verdicts.js';

/** How far back a total's rows are looked for, in groups. */
const MOST_GROUPS = 300;

/** Goes down the table, and weighs each row that might be a total against those around it. */
export function findTotals(lines: readonly BodyLine[], region: Region, verdicts: Verdicts): void {
  const { shape, header, sample } = region;
  const ordinary = sample.filter((line) => line.kinds.some(isValue) && !labelOf(line));
  const usual = shape.used.filter(
    (at) => ordinary.filter(({ cells }) => cells[at]).length > 0.6 * ordinary.length,
  );
  const keys = usual.filter((at) => shape.kinds[at] !== 'number').length;
  const figures = lines.filter(
    (line) => !verdicts.dropped.has(line) && line.kinds.includes('number'),
  );
  const beforeStatistics = figures.findLast(({ cells }) => !cells.some(namesStatistic));
  const summaries = closingSummaries(figures);
  const foot = figures.slice(-FOOT_ROWS);
  const below = sumsBelow(lines, region, verdicts);
  const running = new RunningSums(header.firstDataRow);
  const [groups, totals, seen] = [[] as Mark[], [] as BodyLine[], new SeenLabels()];
  let previous: BodyLine | undefined;
  let aboveTotal: Mark = { sums: [], rows: 0 };

  for (const line of lines) {
    const above = running.before(line);
    const label = labelOf(line);
    const followsTotal = verdicts.isTotal(previous);
    // A parent account has a figure of its own, so its group starts at no heading.
    const named = label?.rest ? seen.named(line, label) : [];
    const isTied = label?.rest === '' || named.length > 0;
    // To the left of its label, a total repeats the names of its group.
    const isGroupName = (at: number) =>
      !!label && at < label.column && (isTied || line.cells[at] === previous?.cells[at]);
    const evidence: Evidence = {
      ...{ line, previous, shape, keys, totals, followsTotal, isTied, above },
      ...{ figures, summaries, aboveTotal },
      peers: () =>
        figures.filter((each) => !verdicts.dropped.has(each) && !summaries.includes(each)),
      isInFoot:
        foot.includes(line) &&
        foot.some((each) => verdicts.isTotal(each) || labelOf(each)?.rest === ''),
      isClosing: line === figures.at(-1) || line === beforeStatistics,
      isLast: line === figures.at(-1) || line === lines.at(-1),
      below:
        !previous || followsTotal || !previous.kinds.some(isValue) ? (below.get(line) ?? []) : [],
      own: line.filled.filter(
        (at) =>
          (line.kinds[at] === 'date' || line.kinds[at] === 'text') &&
          !(label && totalLabel(line.cells[at])) &&
          !(label && followsTotal && namesStatistic(line.cells[at])) &&
          !isGroupName(at),
      ),
      isSeen: (at) => seen.has(line.cells[at]),
      blanks: usual.filter((at) => !line.cells[at] || line.kinds[at] === 'missing').length,
      rowsSummed: (share) =>
        [{ sums: [], rows: 0 }, ...groups.slice(-MOST_GROUPS), ...named]
          .map((from) => between(from, above))
          .find((span) => agreement(line, span) >= share)?.rows ?? 0,
    };
    const verdict = label ? judgeLabelled(label, evidence) : judgeUnnamed(evidence);
    if (verdict === 'doubt') verdicts.doubt(line, 'total');
    else if (verdict) verdicts.drop(line, verdict);

    if (verdicts.isTotal(line)) aboveTotal = above;
    if (verdicts.isTotal(line)) totals.push(line);
    else seen.add(line, above);
    if (verdicts.dropped.has(line)) running.exclude(line);
    if (verdicts.dropped.has(line) || !line.kinds.some(isValue)) groups.push(above);
    if (verdicts.dropped.get(line) !== 'empty row') previous = line;
  }
  dropLikeTheOthers(totals, seen, verdicts);
  findGroupRows(figures, verdicts);
  findNestedSums(figures, region, verdicts);
  findAsides(figures, totals, verdicts);
}

/** For a total that stands above its rows: the sums down to the next label, and to the end. */
function sumsBelow(lines: readonly BodyLine[], { header }: Region, verdicts: Verdicts) {
  const running = new RunningSums(header.firstDataRow);
  const first = lines.find((line) => line.kinds.includes('number'));
  const marks: [BodyLine, Mark][] = [];
  for (const line of lines) {
    const isCandidate = line === first || labelOf(line);
    if (isCandidate) marks.push([line, running.before(line)]);
    if (isCandidate || verdicts.dropped.has(line)) running.exclude(line);
  }
  const last = lines.at(-1);
  if (!last) return new Map<BodyLine, Mark[]>();
  const end = running.before({ ...last, row: last.row + 1, values: [] });
  return new Map(
    marks.map(([line, mark], at) => [
      line,
      [between(mark, marks[at + 1]?.[1] ?? end), between(mark, end)],
    ]),
  );
}

/** Where most labels in a column mark totals, so do the others that name no company. */
function dropLikeTheOthers(
  totals: readonly BodyLine[],
  seen: SeenLabels,
  verdicts: Verdicts,
): void {
  const doubtful = [...verdicts.doubts].flatMap(([line, reason]) =>
    reason === 'total' ? line : [],
  );
  const proven = new Map<number | undefined, number>();
  for (const line of totals) {
    const column = labelOf(line)?.column;
    // The corner of a cross table, which is a total in two columns, proves both margins.
    const isCorner = line.cells.filter((cell) => totalLabel(cell)?.rest === '').length > 1;
    proven.set(column, (proven.get(column) ?? 0) + (isCorner ? Infinity : 1));
  }
  for (const line of doubtful) {
    const label = labelOf(line);
    const isLabel = label && (label.rest === '' || seen.named(line, label).length > 0);
    if (isLabel && (proven.get(label.column) ?? 0) > doubtful.length)
      verdicts.drop(line, 'unchecked total');
  }
}
