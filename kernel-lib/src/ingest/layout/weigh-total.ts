import type { BodyLine } from './body.js';
import { agreement, type Mark } from './running-sums.js';
import type { Shape } from './shape.js';
import {
  namesFigure,
  namesQuarter,
  namesResult,
  namesStatistic,
  namesWhole,
} from './total-labels.js';
import type { RowLabel } from './total-labels.js';

/** What is known about a row that might be a total. */
export interface Evidence {
  readonly line: BodyLine;
  readonly previous: BodyLine | undefined;
  readonly shape: Shape;
  /** How many columns of text or dates an ordinary row fills. */
  readonly keys: number;
  /** The columns in which it has text or a date of its own, as a record does. */
  readonly own: readonly number[];
  /** How many cells it leaves empty that an ordinary row fills. */
  readonly blanks: number;
  /** Its label says nothing but "total", or names a group above. */
  readonly isTied: boolean;
  readonly isLast: boolean;
  /** No figures follow it, or only an average and the like. */
  readonly isClosing: boolean;
  readonly followsTotal: boolean;
  readonly totals: readonly BodyLine[];
  /** Every row with a number. Of a large table, those at its ends and around its suspects. */
  readonly figures: readonly BodyLine[];
  /** The sums of all the data above it, and of the groups that it might head. */
  readonly above: Mark;
  readonly below: readonly Mark[];
  /** True when a row above has the same text as that cell of its own. */
  isSeen(column: number): boolean;
  /** The most rows directly above whose sums equal that share of its numbers. */
  rowsSummed(share: number): number;
}

/** A label alone never makes a total: "Total Energies" is a customer. */
export function judgeLabelled(
  label: RowLabel,
  evidence: Evidence,
): 'total' | 'unchecked total' | 'doubt' | undefined {
  const { line, shape, blanks, isTied, isLast, followsTotal } = evidence;
  const isBare = evidence.own.length === 0;
  const headed = evidence.below.filter((span) => span.rows > 1 && agreement(line, span) > 0);
  const rows = Math.max(evidence.rowsSummed(Number.MIN_VALUE), ...headed.map((span) => span.rows));
  const isWorded = isTied || label.endsAsLabel || label.isUnmistakable || namesFigure(label.rest);
  // 10, 20 and 30 can be chance.
  const isBeyondChance = rows > 3 || digitsOf(line) > 3;
  if (rows > 1 && (isTied || (isBare && (isWorded || isBeyondChance)))) return 'total';
  if (rows === 1 && isBare && (isTied || (isWorded && (blanks > 0 || evidence.totals.length > 0))))
    return 'total';

  const isMisplaced = shape.typed.includes(label.column) || !shape.used.includes(label.column);
  const isLargestAndLast = isLast && label.rest === '' && exceedsAll(line, evidence.figures);
  const looksIt =
    isMisplaced ||
    isLargestAndLast ||
    (blanks > 0 && (isTied || label.endsAsLabel || label.isUnmistakable)) ||
    (isLast && (blanks > 2 || (isWorded && (blanks > 0 || followsTotal))));
  if ((isBare && looksIt) || (label.isUnmistakable && isTied)) return 'unchecked total';
  const isMargin = label.rest === '' && evidence.own.every((at) => evidence.isSeen(at));
  const isSuspicious = isBare ? isWorded || rows > 1 : isMargin || (rows > 1 && blanks > 0);
  return isSuspicious && line.kinds.includes('number') ? 'doubt' : undefined;
}

/** For a row without the word "total". */
export function isUnnamedTotal(evidence: Evidence): boolean {
  const { line, own, keys, blanks, isLast, followsTotal, totals, figures } = evidence;
  if (!line.kinds.includes('number') || own.length > 1) return false;
  if (own.length === 0) return keys > 0 && evidence.rowsSummed(0.25) > (totals.length > 0 ? 0 : 1);
  if (own.some((at) => line.kinds[at] === 'date')) return false;
  if (own.some((at) => namesStatistic(line.cells[at]))) {
    const { sums, rows } = evidence.above;
    const isMean = agreement(line, { sums: sums.map((sum) => sum / rows), rows }) > 0;
    return followsTotal || (isLast && (blanks > 0 || isMean));
  }
  if (keys > 1 && blanks === 0) return false;
  if (followsTotal && combines(line, totals)) return true;
  // With no cost of sales, gross profit is the total above it again.
  const isResult = own.some((at) => namesResult(line.cells[at]));
  if (followsTotal && isResult && combines(line, [{ values: [] }, ...totals.slice(-1)]))
    return true;
  const closesMonths = (at: number) =>
    namesQuarter(line.cells[at]) && !namesQuarter(evidence.previous?.cells[at]);
  if (own.some(closesMonths) && evidence.rowsSummed(0.5) > 1) return true;
  // "All regions" or "World", whose digits agree too well for chance.
  const spans = evidence.isClosing ? [evidence.above] : line === figures[0] ? evidence.below : [];
  // Its rates and means are no sums, so one long figure is enough, or any under such a name.
  const isNamed = own.some((at) => namesWhole(line.cells[at]));
  const telling = line.values.map((value) =>
    isNamed || digitsOf({ values: [value] }) >= 5 ? value : null,
  );
  return spans.some(
    (span) =>
      span.rows > 2 &&
      (agreement({ ...line, values: telling }, span, 0) > 0 ||
        (digitsOf(line) >= 5 && agreement(line, span, 0) >= 0.75)),
  );
}

/** Such as gross profit, which is one total less another. */
function combines(line: BodyLine, totals: readonly Pick<BodyLine, 'values'>[]): boolean {
  const last = totals.at(-1)?.values ?? [];
  return totals.slice(-12, -1).some(({ values }) =>
    [1, -1].some((sign) => {
      const sums = last.map((value, at) => (values[at] ?? 0) + sign * (value ?? 0));
      return agreement(line, { sums, rows: 1 }) >= 0.5;
    }),
  );
}

const exceedsAll = (line: BodyLine, others: readonly BodyLine[]) =>
  others.length > 2 &&
  line.values.some(
    (value, at) =>
      (line.peaks?.[at] ?? 0) < Math.abs(value ?? 0) &&
      others.every(
        (other) => other === line || Math.abs(other.values[at] ?? 0) < Math.abs(value ?? 0),
      ),
  );

const digitsOf = ({ values }: Pick<BodyLine, 'values'>) =>
  [...new Set(values)].map((value) => String(value ?? '').replace(/\D|0+$/g, '')).join('').length;
