import { storedUnit, unitsAsked, type Mention } from '../../grounding/index.js';
import type { ColumnUse, Expression, SelectOutline } from '../../protocol/index.js';
import type { Comparison } from './comparison.js';
import { dropped, type Mismatch, type Test } from './facts.js';
import { callsIn, rootsOf } from './sql-facts.js';

/** People speak in these, and databases seldom store them. */
const SELDOM_STORED = /^(hours|weeks|[kMGT]i?B)$/;
const KEEPS_UNIT = /^(avg|sum|min|max|median|round|cast|abs|coalesce)$/;

/** A column times a number or, without a column, just the number. */
interface Scaled {
  readonly column?: ColumnUse;
  readonly factor: number;
}

/** "In minutes" and "over 2 hours" must be converted from the unit that the column is in. */
export function* unitFaults(
  select: SelectOutline,
  both: Comparison,
  isShown: boolean,
): Generator<Mismatch> {
  for (const unit of both.meant('unit')) {
    const [amount] = both.endingAt(unit.from, 'number');
    const isWanted = isShown && both.word(unit.from - 1) === 'in';
    const uses = amount ? thresholds(select, amount.value) : isWanted ? figures(select) : [];
    const judged = uses.flatMap(({ column, factor }) => {
      const stored = column?.origin?.column;
      if (stored?.type !== 'number') return [];
      const wanted = unitsAsked(both.grounding, stored).find((it) => it.asked.name === unit.name);
      if (wanted) return { stored, wanted, fits: isNear(factor, wanted.factor) };
      const isOpen = !storedUnit(stored) && SELDOM_STORED.test(unit.name);
      return isOpen ? { stored, wanted, fits: factor !== 1 } : [];
    });
    const [first] = judged;
    if (!first || judged.some(({ fits }) => fits)) continue;
    yield dropped(complaint(first.stored.name, first.wanted?.stored.name, unit));
  }
}

/** The question's amounts that a test has in its column's own unit, as 600000 is for "10 minutes". */
export function amountsConverted({ subject, literals }: Test, both: Comparison): number[] {
  const column = subject?.kind === 'column' ? subject.origin?.column : undefined;
  return (column ? unitsAsked(both.grounding, column) : []).flatMap(({ amount, factor }) =>
    amount !== undefined && literals.every(({ value }) => isNear(Number(value) * factor, amount))
      ? amount
      : [],
  );
}

/** Near enough for a megabyte of either size, or a rounded mile. */
const isNear = (a: number, b: number) => Math.abs(a / b - 1) < 0.05;

function complaint(column: string, stored: string | undefined, { name }: Mention<'unit'>): string {
  return stored
    ? `${column} is in ${stored}, and the query does not convert that rightly to ${name}.`
    : `The query takes ${column} to be in ${name}, and nothing says that it is.`;
}

const figures = ({ items }: SelectOutline) => items.flatMap(({ value }) => scaleOf(value) ?? []);

/** For each comparison of a column with a number, the factor that would make that number `amount`. */
function thresholds(select: SelectOutline, amount: number): Scaled[] {
  return rootsOf(select)
    .flatMap(callsIn)
    .flatMap(({ name, args }) => {
      const [left, right] = /^[<>]=?$/.test(name) ? args.map(scaleOf) : [];
      if (!left?.column || !right || right.column) return [];
      return { column: left.column, factor: (left.factor * amount) / right.factor };
    });
}

function scaleOf(expression: Expression | undefined): Scaled | undefined {
  if (expression?.kind === 'column') return { column: expression, factor: 1 };
  if (expression?.kind === 'literal') return { factor: Number(expression.value) };
  if (expression?.kind !== 'call') return undefined;
  const [left, right] = expression.args.map(scaleOf);
  if (KEEPS_UNIT.test(expression.name)) return left;
  if (!left || !right || (left.column && right.column)) return undefined;
  if (expression.name === '*')
    return { column: left.column ?? right.column, factor: left.factor * right.factor };
  return expression.name === '/' && !right.column
    ? { column: left.column, factor: left.factor / right.factor }
    : undefined;
}
