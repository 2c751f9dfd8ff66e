import {
  call,
  cast,
  literal,
  namedCall,
  type Draft,
  type DraftOrder,
  type DraftQuery,
} from '../outline/draft.js';
import { draftStar } from './draft-star.js';
import { pathOf, type Node } from './tree.js';

type DraftNested = (node: Node) => DraftQuery;

const NAMES = new Map(
  Object.entries({
    COMPARE_EQUAL: '=',
    COMPARE_NOTEQUAL: '<>',
    COMPARE_LESSTHAN: '<',
    COMPARE_LESSTHANOREQUALTO: '<=',
    COMPARE_GREATERTHAN: '>',
    COMPARE_GREATERTHANOREQUALTO: '>=',
    COMPARE_DISTINCT_FROM: 'is distinct from',
    OPERATOR_IS_NULL: 'is null',
    GROUPING_FUNCTION: 'grouping',
    ARRAY_CONSTRUCTOR: 'list',
  }),
);
const NEGATED = new Map(
  Object.entries({
    COMPARE_NOT_IN: 'in',
    COMPARE_NOT_BETWEEN: 'between',
    COMPARE_NOT_DISTINCT_FROM: 'is distinct from',
    OPERATOR_IS_NOT_NULL: 'is null',
  }),
);

export function draftExpression(node: Node, nested: DraftNested): Draft {
  const all = (...nodes: (Node | undefined)[]) =>
    nodes.flatMap((child) => (child ? draftExpression(child, nested) : []));
  const one = (child: Node = {}) => draftExpression(child, nested);

  switch (node.class) {
    case 'CONSTANT':
      return draftConstant(node);
    case 'COLUMN_REF':
      return { kind: 'name', path: node.column_names ?? [] };
    case 'PARAMETER':
      return { kind: 'parameter', position: Number(node.identifier) };
    case 'POSITIONAL_REFERENCE':
      return { kind: 'position', position: node.index ?? 0 };
    case 'STAR':
      return draftStar(node, one);
    case 'CAST':
      return cast(one(node.child), node.type_expr?.type_name ?? '');
    case 'CASE': {
      const checks = (node.case_checks ?? []).flatMap((it) => all(it.when_expr, it.then_expr));
      const otherwise = node.else_expr?.literal?.kind === 'NULL_LITERAL' ? [] : all(node.else_expr);
      return call('case', ...checks, ...otherwise);
    }
    case 'LAMBDA': {
      if (node.syntax_type === 'SINGLE_ARROW') return call('->', ...all(node.lhs, node.expr));
      const bound = node.lhs?.arguments?.map(({ expression }) => expression) ?? [node.lhs];
      const names = bound.flatMap((name) => name?.column_names ?? []);
      return { kind: 'lambda', names, body: one(node.expr) };
    }
    case 'SUBQUERY':
      return draftSubquery(node, nested);
    case 'FUNCTION':
    case 'WINDOW':
      return draftCall(node, nested);
    default: {
      const { left, right, input, lower, upper, child, children = [] } = node;
      return operator(node.type, [
        ...all(left, right, input, lower, upper, child),
        ...children.map(one),
      ]);
    }
  }
}

export function draftOrders(node: Node | undefined, nested: DraftNested): DraftOrder[] {
  return (node?.orders ?? []).map(({ expression = {}, type }) => ({
    by: draftExpression(expression, nested),
    descending: type === 'DESCENDING',
  }));
}

function operator(type = '', args: Draft[]): Draft {
  const negated = NEGATED.get(type);
  if (negated) return call('not', { kind: 'call', name: negated, args });
  const name = NAMES.get(type) ?? type.replace(/^(COMPARE|OPERATOR|CONJUNCTION)_/, '');
  return { kind: 'call', name: name.toLowerCase(), args };
}

function draftConstant({ literal: { kind = '', text = '' } = { kind: '' } }: Node): Draft {
  if (kind === 'NULL_LITERAL') return literal('null', 'null');
  if (kind === 'BOOLEAN') return literal('boolean', text);
  const isNumber = kind === 'INTEGER' || kind === 'NUMERIC';
  return isNumber ? literal('number', text.replaceAll('_', '')) : literal('text', text);
}

function draftSubquery(node: Node, nested: DraftNested): Draft {
  const query = node.subquery?.node ?? {};
  // `= ANY (list)` is parsed as a subquery that unnests the list.
  const [item] = query.select_list ?? [];
  const unnests = query.from_table?.type === 'EMPTY' && item?.function_name === 'unnest';
  const list = node.child && unnests && item.arguments?.[0]?.expression;
  const right: Draft = list
    ? draftExpression(list, nested)
    : { kind: 'subquery', query: nested(query) };

  if (node.subquery_type === 'EXISTS') return call('exists', right);
  if (!node.child) return right;
  const left = draftExpression(node.child, nested);
  if (node.comparison_type === 'COMPARE_EQUAL') return call('in', left, right);
  return operator(node.comparison_type, [left, call('any', right)]);
}

function draftCall(node: Node, nested: DraftNested): Draft {
  const draft = (child: Node = {}) => draftExpression(child, nested);
  const name = node.function_name ?? '';
  const args = (node.arguments ?? []).map(({ expression }) => draft(expression));
  const path = pathOf(node).slice(0, -1);
  // `city.upper()` is upper(city).
  if (path.length > 0 && !/^(main|system|pg_catalog)$/i.test(path[0] ?? '')) {
    args.unshift({ kind: 'name', path });
  }
  if (name === 'list_value') return { kind: 'call', name: 'list', args };
  // `INTERVAL 3 DAY` is parsed as to_days(3), with casts around the 3.
  const unit = /^to_(year|quarter|month|week|day|hour|minute|(?:milli|micro)?second)s$/.exec(name);
  if (unit?.[1] && args[0]) return call('interval', amountOf(args[0]), literal('text', unit[1]));

  // WITHIN GROUP puts the aggregated value in the ORDER BY.
  if (/^(quantile_(cont|disc)|mode)$/.test(name)) {
    args.push(...draftOrders(node.order_bys, nested).map(({ by }) => by));
  }
  const filter = node.filter ?? node.filter_expr;
  const plain = namedCall(name, args, {
    distinct: node.distinct ?? false,
    filter: filter && draft(filter),
  });
  if (node.class !== 'WINDOW') return plain;
  const partitionBy = (node.partitions ?? []).map(draft);
  return { ...plain, window: { partitionBy, orderBy: draftOrders(node, nested) } };
}

function amountOf(value: Draft): Draft {
  const wraps = value.kind === 'call' && (value.name === 'cast' || value.name === 'trunc');
  return wraps && value.args[0] ? amountOf(value.args[0]) : value;
}
