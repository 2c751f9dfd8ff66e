import type { Dialect } from '../../protocol/index.js';
import { safeDivision } from '../sql/division.js';
import { isInexactDivision, takesFloats, TIMES_FLOAT } from '../sql/floats.js';
import { operand, spell, type Token } from '../sql/tokens.js';
import type { Aggregation } from './aggregation.js';

/** Arithmetic on other metrics, each of which stands in for one of the tokens. */
export interface Formula {
  readonly kind: 'formula';
  readonly tokens: readonly Token[];
  readonly parts: ReadonlyMap<Token, Metric>;
}

export type Metric = Aggregation | Formula;

export function aggregationsOf(metric: Metric): Aggregation[] {
  return metric.kind === 'formula' ? [...metric.parts.values()].flatMap(aggregationsOf) : [metric];
}

/** The metric's SQL, given that of its aggregations. With `floats`, its quotients are doubles. */
export function metricSql(
  metric: Metric,
  dialect: Dialect,
  sqlOf: (aggregation: Aggregation) => string,
  floats = dialect === 'postgres',
): string {
  if (metric.kind === 'aggregation') return floats ? asFloat(metric, sqlOf(metric)) : sqlOf(metric);
  const floatAt = floats ? takesFloats(metric.tokens) : [];
  const spansCubes = new Set(aggregationsOf(metric).map(({ cube }) => cube)).size > 1;
  // Divisions are made safe before the parts go in, as the parts have had theirs done.
  const parts = [...metric.parts];
  const marked = spell(metric.tokens, (token, at) => {
    if (floatAt[at] && isInexactDivision(metric.tokens, at)) {
      return `${token.spaced ? '' : ' '}${TIMES_FLOAT} /`;
    }
    const index = parts.findIndex(([place]) => place === token);
    return index < 0 ? token.text : `__part${index}__`;
  });
  return safeDivision(marked, dialect).replaceAll(/__part(\d+)__/g, (_, index: string) => {
    const [place, part] = parts[Number(index)] as [Token, Metric];
    const sql = metricSql(part, dialect, sqlOf, floatAt[metric.tokens.indexOf(place)] ?? false);
    // A group with sales and no refunds has refunds of 0, not an unknown net amount.
    const mayLackRows =
      spansCubes || aggregationsOf(part).some(({ filters }) => filters.length > 0);
    return mayLackRows && isAmount(part) && !neverNull(part) ? `COALESCE(${sql}, 0)` : operand(sql);
  });
}

function asFloat({ type, argument }: Aggregation, sql: string): string {
  const divides = type === 'other' && /^(avg|stddev|var)/i.test(argument?.qualified ?? '');
  if (type !== 'avg' && !divides) return sql;
  return operand(sql) + (argument?.column?.type === 'number' ? '::float8' : ` ${TIMES_FLOAT}`);
}

export function neverNull(metric: Metric): boolean {
  return metric.kind === 'aggregation' && metric.type.startsWith('count');
}

/** True for counts, sums, and their sums, differences and multiples: what has a total and a zero. */
export function isAmount(metric: Metric): boolean {
  if (metric.kind === 'aggregation') return metric.type === 'sum' || neverNull(metric);
  const shape = metric.tokens
    .map((token) => (metric.parts.has(token) ? 'm' : token.kind === 'number' ? 'n' : token.text))
    .join('')
    .replaceAll(/coalesce\(m,n\)/gi, 'm')
    .replaceAll(/[*/]n|(?<!\/)n\*/g, '');
  return /^[m()+-]+$/.test(shape) && [...metric.parts.values()].every(isAmount);
}

/** True when the groups' values add up to the whole, provided that no row is in two groups. */
export function isAdditive(metric: Metric): boolean {
  return isAmount(metric) && aggregationsOf(metric).every(({ type }) => type !== 'count_distinct');
}
