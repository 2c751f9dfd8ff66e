import { groupEnd, textAt } from '../sql/tokens.js';
import type { Aggregation } from './aggregation.js';
import type { Formula, Metric } from './metric.js';

/** A row's part of a sum or an average is its value, and of a count, one. */
export interface Term {
  readonly factor: number;
  readonly of: Aggregation;
  readonly takes: 'value' | 'one';
}

/** A sum over rows, or one such sum over another. */
interface LinearForm {
  readonly above: readonly Term[];
  readonly below?: readonly Term[];
}

type Value = LinearForm | number | undefined;

/** Nothing for a metric that is neither, such as a median or a product of two sums. */
export function linearForm(metric: Metric): LinearForm | undefined {
  if (metric.kind === 'formula') {
    const reader = new Reader(metric);
    const value = reader.sum();
    return reader.at === metric.tokens.length && typeof value === 'object' ? value : undefined;
  }
  const term = (takes: Term['takes']) => [{ factor: 1, of: metric, takes }];
  if (metric.type === 'avg') return { above: term('value'), below: term('one') };
  if (metric.type === 'sum') return { above: term('value') };
  return metric.type.startsWith('count') ? { above: term('one') } : undefined;
}

const scaled = (terms: readonly Term[], by: number) =>
  terms.map((term) => ({ ...term, factor: term.factor * by }));

function times(a: Value, b: Value): Value {
  if (typeof b !== 'number') return typeof a === 'number' ? times(b, a) : undefined;
  return typeof a === 'number' ? a * b : a && { ...a, above: scaled(a.above, b) };
}

function over(a: Value, b: Value): Value {
  if (typeof b === 'number') return b === 0 ? undefined : times(a, 1 / b);
  return typeof a === 'object' && b && !a.below && !b.below
    ? { above: a.above, below: b.above }
    : undefined;
}

function plus(a: Value, b: Value): Value {
  if (a === undefined || b === undefined) return undefined;
  if (typeof a === 'number') return typeof b === 'number' ? a + b : plus(b, a);
  if (typeof b === 'number') return a.below && { ...a, above: [...a.above, ...scaled(a.below, b)] };
  const isAlike = JSON.stringify(a.below) === JSON.stringify(b.below);
  return isAlike ? { ...a, above: [...a.above, ...b.above] } : undefined;
}

const FRACTIONAL = /^(double|precision|float\d?|numeric|decimal|real)$/;

class Reader {
  at = 0;

  constructor(private readonly formula: Formula) {}

  sum(): Value {
    let value = this.#product();
    for (let sign; (sign = this.#take(/^[+-]$/));) {
      value = plus(value, times(this.#product(), sign === '-' ? -1 : 1));
    }
    return value;
  }

  #take(pattern: RegExp): string | undefined {
    const text = textAt(this.formula.tokens, this.at);
    if (!pattern.test(text)) return undefined;
    this.at++;
    return text;
  }

  #product(): Value {
    let value = this.#factor();
    for (let sign; (sign = this.#take(/^[*/]$/));) {
      value = (sign === '*' ? times : over)(value, this.#factor());
    }
    return value;
  }

  #factor(): Value {
    if (this.#take(/^-$/)) return times(this.#factor(), -1);
    const value = this.#primary();
    return !this.#take(/^::$/) || this.#fractionalType() ? value : undefined;
  }

  #fractionalType(): boolean {
    const start = this.at;
    while (this.#take(FRACTIONAL));
    if (textAt(this.formula.tokens, this.at) === '(')
      this.at = groupEnd(this.formula.tokens, this.at);
    return this.at > start;
  }

  #primary(): Value {
    const token = this.formula.tokens[this.at];
    const part = token && this.formula.parts.get(token);
    if (part || token?.kind === 'number') {
      this.at++;
      return part ? linearForm(part) : Number(token.text);
    }
    // These guard against zero or null, or only round what is shown.
    const call = this.#take(/^(nullif|coalesce|cast|round)$/);
    if (!this.#take(/^\($/)) return undefined;
    const value = this.sum();
    const isPlain =
      call === 'cast'
        ? this.#take(/^as$/) && this.#fractionalType()
        : !this.#take(/^,$/) || this.#take(call === 'round' ? /^\d+$/ : /^0(\.0*)?$/);
    return isPlain && this.#take(/^\)$/) ? value : undefined;
  }
}
