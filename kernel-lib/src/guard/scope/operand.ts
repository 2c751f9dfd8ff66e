import type { ColumnUse, Expression } from '../../protocol/index.js';

/** A column, perhaps inside functions that the guard can work out for itself. */
interface Operand {
  readonly column: ColumnUse;
  readonly apply: (value: string) => string;
}

type Wrapper = (value: string) => string;

/** Each gives back one of the column's own values. */
const PASSING = new Set(['cast', 'coalesce', 'min', 'max', 'any_value']);

const slice =
  (start: number, end?: number): Wrapper =>
  (value) =>
    Array.from(value).slice(start, end).join('');

export function readOperand(expression: Expression): Operand | undefined {
  if (expression.kind === 'column') return { column: expression, apply: (value) => value };
  if (expression.kind !== 'call') return undefined;
  const [argument, ...others] = expression.args;
  const constants = others.flatMap((other) => (other.kind === 'literal' ? other.value : []));
  const inner = argument && constants.length === others.length && readOperand(argument);
  if (!inner) return undefined;
  if (PASSING.has(expression.name)) return inner;

  // How an engine writes a number or date as text is its own affair.
  const isText = (inner.column.origin?.column.type ?? 'text') === 'text';
  const wrapper = isText && textWrapper(expression.name, constants);
  return wrapper ? { ...inner, apply: (value) => wrapper(inner.apply(value)) } : undefined;
}

function textWrapper(name: string, constants: readonly string[]): Wrapper | undefined {
  const [first = 0, second = 0] = constants.map(Number);
  switch (`${name}/${constants.length}`) {
    case 'lower/0':
      return (value) => value.toLowerCase();
    case 'upper/0':
      return (value) => value.toUpperCase();
    case 'trim/0':
    case 'btrim/0':
      return (value) => value.trim();
    case 'left/1':
      return first > 0 ? slice(0, first) : undefined;
    case 'right/1':
      return first > 0 ? slice(-first) : undefined;
    case 'substr/1':
    case 'substring/1':
      return first > 0 ? slice(first - 1) : undefined;
    case 'substr/2':
    case 'substring/2':
      return first > 0 && second > 0 ? slice(first - 1, first - 1 + second) : undefined;
    case 'replace/2': {
      const [from, to] = constants;
      return from ? (value) => value.split(from).join(to) : undefined;
    }
    case 'split_part/2': {
      const [separator] = constants;
      if (!separator || !(second > 0)) return undefined;
      return (value) => value.split(separator)[second - 1] ?? '';
    }
    default:
      return undefined;
  }
}
