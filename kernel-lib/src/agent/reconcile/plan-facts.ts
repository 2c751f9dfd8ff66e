import type { Literal } from '../../protocol/index.js';
import {
  findMember,
  type Filter,
  type MetricQuery,
  type Operator,
  type Quantity,
  type SemanticModel,
} from '../../semantic/index.js';
import type { Facts } from './facts.js';

const OPERATORS: Partial<Record<Operator, string>> = {
  not_in: 'in',
  gt: '>',
  gte: '>=',
  lt: '<',
  lte: '<=',
};

/** A plan's facts name members, not columns: what a definition does inside is not the model's doing. */
export function planFacts(query: MetricQuery, model: SemanticModel): Facts {
  const {
    measures,
    dimensions,
    filters = [],
    segments = [],
    periods = [],
    order = [],
    limit,
  } = query;
  const used = ({ member }: Quantity) => ({ name: findMember(model, member)?.name ?? member });
  const literal = (value: string | number | boolean): Literal => ({
    kind: 'literal',
    type: typeof value === 'number' ? 'number' : typeof value === 'string' ? 'text' : 'boolean',
    value: String(value),
  });
  const bounds = periods.flatMap(({ member, from, before }): Filter[] => [
    ...(from ? [{ member, operator: 'gte', values: [from] } as const] : []),
    ...(before ? [{ member, operator: 'lt', values: [before] } as const] : []),
  ]);
  const tests = [...filters, ...bounds].map((filter) => ({
    columns: [used(filter)],
    operator: OPERATORS[filter.operator] ?? filter.operator,
    negated: filter.operator.startsWith('not'),
    literals: filter.values.map(literal),
  }));
  const members = [
    ...measures,
    ...dimensions,
    ...filters,
    ...periods,
    ...segments.map((member) => ({ member })),
  ];

  return {
    tables: members.flatMap(({ member }) => findMember(model, member)?.cube ?? []),
    columns: [
      ...members.map(used),
      ...dimensions.flatMap(({ grain }) => (grain ? [{ name: grain }] : [])),
    ],
    tests,
    literals: tests.flatMap(({ literals }) => literals),
    aggregates: measures.map((measure) => {
      const member = findMember(model, measure.member);
      const name = measure.aggregate ?? (member?.kind === 'measure' ? member.type : 'count');
      return {
        name: name === 'count_distinct' ? 'count' : name,
        columns: [used(measure)],
        distinct: name === 'count_distinct',
      };
    }),
    showsFigures: measures.length > 0,
    isOneRow: measures.length > 0 && dimensions.length === 0,
    spansRows: false,
    contrasts: [],
    calls: new Set(),
    excludes: tests.some(({ negated }) => negated),
    subtracts: false,
    missing: [],
    distinct: false,
    groups: dimensions.map(used),
    grouped: dimensions.length > 0,
    descending: order.slice(0, 1).map(({ descending }) => descending),
    limits: limit ? [limit.count] : [],
    offsets: [],
  };
}
