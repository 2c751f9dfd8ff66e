import { LABEL_CELLS, type BodyLine, type Region } from './body.js';
import { isValue, textColumns, type Line } from './cells.js';
import { agreement, between, RunningSums, type Mark } from './running-sums.js';
import { bare, namesStatistic, totalLabel, type TotalLabel } from './total-labels.js';
import type { Verdicts } from './verdicts.js';

/** How far back a total's rows are looked for, in groups. */
const MOST_GROUPS = 300;

interface Label extends TotalLabel {
  readonly column: number;
}

function labelOf(line: Line): Label | undefined {
  for (const column of line.filled.slice(0, LABEL_CELLS)) {
    const label = line.kinds[column] === 'text' && totalLabel(line.cells[column]);
    if (label) return { ...label, column };
  }
  return undefined;
}

/** Finds totals and subtotals. A label alone never makes one: "Total Energies" is a customer. */
export function findTotals(lines: readonly BodyLine[], region: Region, verdicts: Verdicts): void {
  const { shape, header, sample } = region;
  const ordinary = sample.filter((line) => line.kinds.some(isValue) && !labelOf(line));
  const usual = shape.used.filter(
    (at) => ordinary.filter(({ cells }) => cells[at]).length > 0.6 * ordinary.length,
  );
  const keys = usual.filter((at) => shape.kinds[at] !== 'number');
  const figures = lines.filter(
    (line) => !verdicts.dropped.has(line) && line.kinds.includes('number'),
  );
  const below = sumsBelow(lines, region, verdicts);
  const running = new RunningSums(header.firstDataRow);
  const start: Mark = { sums: [], rows: 0 };
  const [groups, totals, seen] = [[] as Mark[], [] as BodyLine[], new Set<string>()];
  let previous: BodyLine | undefined;

  for (const line of lines) {
    const here = running.before(line);
    const label = labelOf(line);
    // The most rows directly above that add up to this one.
    const summed = (share: number) =>
      [start, ...groups.slice(-MOST_GROUPS)]
        .map((from) => between(from, here))
        .find((span) => agreement(line, span) >= share)?.rows ?? 0;
    // A record has text and dates of its own. A total has at most its group's, as the row above does.
    const own = line.filled.filter(
      (at) =>
        at !== label?.column &&
        (line.kinds[at] === 'date' || line.kinds[at] === 'text') &&
        !totalLabel(line.cells[at]) &&
        !(label && at < label.column),
    );
    const blanks = usual.filter((at) => !line.cells[at] || line.kinds[at] === 'missing').length;
    const followsTotal = verdicts.isTotal(previous);

    if (verdicts.dropped.has(line)) {
      // It is known not to be data.
    } else if (label) {
      const opensGroup = !previous || followsTotal || !previous.kinds.some(isValue);
      const spans = opensGroup ? (below.get(line) ?? []) : [];
      const rows = Math.max(
        summed(Number.MIN_VALUE),
        ...spans
          .filter((span) => span.rows > 1 && agreement(line, span) > 0)
          .map((span) => span.rows),
      );
      const isTied = label.rest === '' || seen.has(label.rest);
      const isMisplaced = shape.typed.includes(label.column) || !shape.used.includes(label.column);
      const isLast = line === figures.at(-1) || line === lines.at(-1);
      const isBare = own.length === 0;
      const addsUp =
        rows > 1 ? isBare || isTied || blanks > 0 : rows === 1 && isBare && (isTied || blanks > 0);
      const looksIt =
        (label.isUnmistakable && (isBare || label.rest === '' || blanks > 0)) ||
        (isBare && isMisplaced) ||
        (isBare && blanks > 0 && (isTied || label.endsAsLabel || (followsTotal && isLast))) ||
        (isBare && isLast && (blanks > 2 || (label.rest === '' && exceedsAll(line, figures))));
      if (addsUp) verdicts.drop(line, 'total');
      else if (looksIt) verdicts.drop(line, 'unchecked total');
      else if (isBare && (isTied || label.endsAsLabel) && line.kinds.includes('number'))
        verdicts.doubt(line, 'total');
    } else if (line.kinds.includes('number') && own.length <= 1) {
      const isUnlabelled = own.length === 0 && keys.length > 0;
      const isEnd = line === figures.at(-1);
      const statistic = own.some((at) => namesStatistic(line.cells[at]));
      const isTotal =
        (isUnlabelled && summed(0.5) > (totals.length > 0 ? 0 : 1)) ||
        (statistic && (followsTotal || (isEnd && blanks > 0))) ||
        (followsTotal && (blanks > 0 || keys.length === 1) && combines(line, totals)) ||
        // "All regions" or "World", whose digits agree too well for chance.
        (digitsOf(line) >= 5 &&
          lines.length === region.lastRow - header.firstDataRow + 1 &&
          (keys.length === 1 || blanks > 0) &&
          (isEnd ? [here] : line === figures[0] ? (below.get(line) ?? []) : []).some(
            (span) => span.rows > 2 && agreement(line, span) >= 0.75,
          ));
      if (isTotal) verdicts.drop(line, 'total');
    }

    if (verdicts.isTotal(line)) totals.push(line);
    if (verdicts.dropped.has(line)) running.exclude(line);
    if (verdicts.dropped.has(line) || !line.kinds.some(isValue)) groups.push(here);
    if (!verdicts.isTotal(line))
      for (const at of line.filled.slice(0, LABEL_CELLS)) seen.add(bare(line.cells[at] ?? ''));
    if (textColumns(line).length > 0 || line.kinds.some(isValue)) previous = line;
  }
  dropLikeTheOthers(totals, verdicts);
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

/** Such as gross profit, which is one total less another. */
function combines(line: BodyLine, totals: readonly BodyLine[]): boolean {
  const last = totals.at(-1)?.values ?? [];
  return totals.slice(-12, -1).some(({ values }) =>
    [1, -1].some((sign) => {
      const sums = values.map((value, at) => (value ?? 0) + sign * (last[at] ?? 0));
      return agreement(line, { sums, rows: 1 }) >= 0.5;
    }),
  );
}

const exceedsAll = (line: BodyLine, others: readonly BodyLine[]) =>
  others.length > 2 &&
  line.values.some((value, at) =>
    others.every(
      (other) => other === line || Math.abs(other.values[at] ?? 0) < Math.abs(value ?? 0),
    ),
  );

const digitsOf = ({ values }: BodyLine) =>
  [...new Set(values)].map((value) => String(value ?? '').replace(/\D|0+$/g, '')).join('').length;

/** Where most rows with a label of one form add up, the others are totals that do not. */
function dropLikeTheOthers(totals: readonly BodyLine[], verdicts: Verdicts): void {
  const doubtful = [...verdicts.doubts].flatMap(([line, reason]) =>
    reason === 'total' ? line : [],
  );
  const proven = new Map<number | undefined, number>();
  for (const line of totals) {
    const column = labelOf(line)?.column;
    proven.set(column, (proven.get(column) ?? 0) + 1);
  }
  for (const line of doubtful) {
    if ((proven.get(labelOf(line)?.column) ?? 0) > doubtful.length)
      verdicts.drop(line, 'unchecked total');
  }
}
