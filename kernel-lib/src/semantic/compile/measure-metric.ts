import type { Aggregate, Measure } from '../model.js';
import { safeDivision } from '../sql/division.js';
import { checkDepth, expand, type Expression, type Schema } from '../sql/expression.js';
import { referenceAt } from '../sql/references.js';
import { groupEnd, primaryEnd, spell, textAt, tokenize, type Token } from '../sql/tokens.js';
import type { Aggregation } from './aggregation.js';
import type { Metric } from './metric.js';
import { refuse } from './refuse.js';

const PLAIN_AGGREGATE = /^(count|sum|avg|min|max)$/;
const OTHER_AGGREGATE =
  /^(stddev\w*|var(iance|_pop|_samp)|median|mode|corr|covar_\w+|regr_\w+|(percentile|quantile)(_cont|_disc)?|approx_\w+|bool_(and|or)|count_?if|arg_?(min|max)|(min|max)_by|any_value|\w+_agg)$/;

/** Takes a measure apart into aggregations. Filters on a formula pass down to each of them. */
export function measureMetric(
  measure: Measure,
  schema: Schema,
  inherited: readonly Expression[] = [],
  depth = 0,
): Metric {
  const { name, cube, type, sql = '', percentile } = measure;
  checkDepth(depth, measure.path);
  if (type === 'reference') {
    refuse(
      `${measure.title} is defined by a whole query, which runs only as it is.`,
      'Ask for it alone, with no grouping, filter, period, ranking or other metric.',
    );
  }
  const filters = [...inherited, ...measure.filters.map((filter) => expand(filter, cube, schema))];
  const aggregate = (how: Aggregation['type'], text: string): Aggregation => {
    const rows = text === '' || text === '*';
    const argument = rows
      ? undefined
      : expand(safeDivision(text, schema.catalog.dialect), cube, schema);
    return { kind: 'aggregation', name, cube, type: how, argument, filters, percentile };
  };
  if (type !== 'number') return aggregate(type, sql.trim());

  const all = tokenize(sql);
  const tokens: Token[] = [];
  const parts = new Map<Token, Metric>();
  for (let index = 0; index < all.length; index++) {
    const token = all[index] as Token;
    tokens.push(token);
    const target = referenceAt(all, index, cube, schema.model);
    const call = aggregateCall(all, index);
    if (target?.kind === 'measure') {
      parts.set(token, measureMetric(target, schema, filters, depth + 1));
    } else if (call) {
      parts.set(token, aggregate(call.type, call.argument));
      index = call.end - 1;
    }
  }
  const [only] = parts.values();
  if (!only || tokens.some((token) => token.kind === 'reference' && !parts.has(token))) {
    refuse(
      `${measure.path} has the type number, but reads rows outside any aggregate.`,
      'Build it from other measures, or give it a type such as sum.',
    );
  }
  return tokens.length === 1 ? only : { kind: 'formula', tokens, parts };
}

/** An aggregate written out in a formula, as in `sum(amount) / count(*)`. */
export function aggregateCall(
  tokens: readonly Token[],
  start: number,
): { type: Aggregate | 'other'; argument: string; end: number } | undefined {
  const name = textAt(tokens, start);
  const plain = PLAIN_AGGREGATE.test(name);
  if (textAt(tokens, start + 1) !== '(' || !(plain || OTHER_AGGREGATE.test(name))) return undefined;
  const end = primaryEnd(tokens, start);
  const distinct = textAt(tokens, start + 2) === 'distinct';
  if (!plain || end > groupEnd(tokens, start + 1) || (distinct && name !== 'count')) {
    return { type: 'other', argument: spell(tokens.slice(start, end)), end };
  }
  const argument = spell(tokens.slice(start + (distinct ? 3 : 2), end - 1));
  return { type: distinct ? 'count_distinct' : (name as Aggregate), argument, end };
}
