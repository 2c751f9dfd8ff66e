import type { Call, CatalogColumn, ColumnUse, Expression, Literal } from '../../protocol/index.js';
import { compareValues, matchesLike, matchesPattern } from './compare-values.js';
import { readOperand } from './operand.js';

/** A test of one column against constants. */
interface Predicate {
  readonly column: ColumnUse;
  /** Whether a row with this value passes; undefined if only the engine can tell. */
  holds(value: string, column: CatalogColumn): boolean | undefined;
  /** The values that it asks for by name and that are not among those given. */
  valuesOutside(values: readonly string[], column: CatalogColumn): string[];
}

const ORDERINGS = new Map<string, (order: number) => boolean>([
  ['=', (order) => order === 0],
  ['in', (order) => order === 0],
  ['<>', (order) => order !== 0],
  ['is distinct from', (order) => order !== 0],
  ['<', (order) => order < 0],
  ['<=', (order) => order <= 0],
  ['>', (order) => order > 0],
  ['>=', (order) => order >= 0],
]);

const TEXT_TESTS = new Map<string, (value: string, text: string) => boolean | undefined>([
  ['like', matchesLike],
  ['ilike', (value, text) => matchesLike(value.toLowerCase(), text.toLowerCase())],
  ['~', matchesPattern],
  ['regexp_matches', matchesPattern],
  ['regexp_like', matchesPattern],
  ['regexp_full_match', (value, text) => matchesPattern(value, text, true)],
  ['starts_with', (value, text) => value.startsWith(text)],
  ['prefix', (value, text) => value.startsWith(text)],
  ['^@', (value, text) => value.startsWith(text)],
  ['ends_with', (value, text) => value.endsWith(text)],
  ['suffix', (value, text) => value.endsWith(text)],
  ['contains', (value, text) => value.includes(text)],
]);

export function readPredicate({ name, args }: Call): Predicate | undefined {
  const ordering = ORDERINGS.get(name);
  const mirrored = ordering && name !== 'in' && args[0]?.kind === 'literal';
  const [subject, ...others] = mirrored ? args.toReversed() : args;
  const operand = subject && readOperand(subject);
  if (!operand) return undefined;
  const { column, apply } = operand;
  const constants = others.flatMap(constantsOf);
  const [first, second] = constants;

  const order = (value: string, constant: Literal | undefined, stored: CatalogColumn) =>
    constant && compareValues(apply(value), constant, stored, /^[<>]=?$|^between$/.test(name));

  return {
    column,
    holds(value, stored) {
      if (name === 'is null') return false;
      if (name === 'between') {
        const [low, high] = [order(value, first, stored), order(value, second, stored)];
        if ((low ?? 0) < 0 || (high ?? 0) > 0) return false;
        return low === undefined || high === undefined ? undefined : true;
      }
      if (!ordering) {
        const isText = constants.length === 1 && first?.type === 'text';
        return isText ? TEXT_TESTS.get(name)?.(apply(value), first.value) : undefined;
      }
      const orders = constants.map((constant) => order(value, constant, stored));
      if (orders.some((it) => it !== undefined && ordering(mirrored ? -it : it))) return true;
      return orders.includes(undefined) ? undefined : false;
    },
    valuesOutside(values, stored) {
      if (name !== '=' && name !== 'in') return [];
      return constants.flatMap((constant) =>
        constant && values.every((value) => order(value, constant, stored)) ? constant.value : [],
      );
    },
  };
}

/** The constants that an expression stands for, with undefined for each that is not one. */
function constantsOf(expression: Expression): (Literal | undefined)[] {
  if (expression.kind === 'literal') return [expression];
  if (expression.kind !== 'subquery' || expression.query.kind !== 'select') return [undefined];
  const { items, sources, where } = expression.query;
  return sources.length === 0 && !where
    ? items.flatMap(({ value }) => constantsOf(value))
    : [undefined];
}
