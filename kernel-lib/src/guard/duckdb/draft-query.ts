import type { Source } from '../../protocol/index.js';
import {
  call,
  select,
  type Draft,
  type DraftOrdered,
  type DraftQuery,
  type DraftSource,
} from '../outline/draft.js';
import { draftExpression, draftOrders } from './draft-expression.js';
import { pathOf, type Node } from './tree.js';

const draft = (node: Node) => draftExpression(node, draftQuery);

export function draftQuery(node: Node): DraftQuery {
  const ordered = draftOrdered(node);
  if (node.type !== 'SELECT_NODE') {
    const type = node.setop_type ?? 'UNION';
    const parts = node.children ?? [node.left ?? {}, node.right ?? {}];
    const kind = type === 'EXCEPT' ? 'except' : type === 'INTERSECT' ? 'intersect' : 'union';
    return { kind, parts: parts.map(draftQuery), byName: type === 'UNION_BY_NAME', ...ordered };
  }
  const having = [node.having, node.qualify].flatMap((clause) => (clause ? draft(clause) : []));
  return select({
    ...ordered,
    distinct: node.modifiers?.some(({ type }) => type === 'DISTINCT_MODIFIER') ?? false,
    items: (node.select_list ?? []).map((item) => ({ value: draft(item), alias: item.alias })),
    from: node.from_table?.type === 'EMPTY' ? undefined : draftSource(node.from_table),
    where: node.where_clause && draft(node.where_clause),
    groupBy:
      node.aggregate_handling === 'FORCE_AGGREGATES'
        ? 'all'
        : (node.group_expressions ?? []).map(draft),
    having: having.length > 1 ? call('and', ...having) : having[0],
  });
}

function draftOrdered({ cte_map, modifiers = [] }: Node): DraftOrdered {
  const limits = modifiers.findLast(({ type }) => type === 'LIMIT_MODIFIER');
  const order = modifiers.findLast(({ type }) => type === 'ORDER_MODIFIER');
  return {
    ctes: (cte_map?.map ?? []).map(({ key, value }) => ({
      name: key,
      columns: value.aliases ?? [],
      query: draftQuery(value.query_node ?? {}),
    })),
    orderBy: draftOrders(order, draftQuery),
    limit: limits?.limit && limits.limit_type !== 'PERCENTAGE' ? draft(limits.limit) : undefined,
    offset: limits?.offset && draft(limits.offset),
  };
}

function draftSource(node: Node = {}): DraftSource {
  const named = { alias: node.alias ?? '', columns: node.column_name_alias ?? [] };
  switch (node.type) {
    case 'BASE_TABLE': {
      const name = pathOf(node).at(-1) ?? '';
      return { kind: 'table', ...named, alias: node.alias ?? name, node, name };
    }
    case 'JOIN':
      return {
        kind: 'join',
        join: joinKind(node),
        left: draftSource(node.left),
        right: draftSource(node.right),
        on: node.condition && draft(node.condition),
        using: node.ref_type === 'NATURAL' ? 'natural' : (node.using_columns ?? []),
      };
    case 'SUBQUERY': {
      const query = node.subquery?.node ?? {};
      // `(VALUES …) v` is parsed as a SELECT of everything from a list.
      const list = query.from_table?.alias === 'valueslist' && !query.modifiers && query.from_table;
      if (list && !query.cte_map?.map) return { ...draftSource(list), ...named };
      return { kind: 'query', ...named, query: draftQuery(query) };
    }
    case 'PIVOT':
      return { kind: 'query', ...named, query: draftPivot(node) };
    case 'SHOW_REF': {
      const from = { kind: 'query', ...named, query: draftQuery(node.query ?? {}) } as const;
      const items = [{ value: call('describe', { kind: 'star' }) }];
      return { kind: 'query', ...named, query: select({ from, items }) };
    }
    default: {
      const args = node.function ? [node.function] : (node.values ?? []).flat();
      const alias = node.alias ?? node.function?.function_name ?? '';
      return { kind: 'computed', ...named, alias, args: args.map(draft) };
    }
  }
}

function joinKind({ join_type: type, ref_type: form }: Node): Source['join'] {
  if (form === 'CROSS' || form === 'POSITIONAL') return 'cross';
  if (type === 'SEMI') return 'semi';
  if (type === 'ANTI') return 'anti';
  return type === 'INNER' ? 'inner' : 'outer';
}

/** A pivot is a grouping whose aggregates are filtered to the listed values. */
function draftPivot({ source, aggregates, pivots = [], groups }: Node): DraftQuery {
  const from = draftSource(source);
  if (!aggregates) return select({ from, items: [{ value: { kind: 'star', opaque: true } }] });

  const tests = pivots.flatMap(({ pivot_expressions: [column, ...more] = [], entries = [] }) => {
    const values = entries.flatMap(({ star_expr: value }) => (value ? draft(value) : []));
    return column && more.length === 0 ? call('in', draft(column), ...values) : [];
  });
  const filter = tests.length > 1 ? call('and', ...tests) : tests[0];
  const measures = aggregates.map(draft).map((value): Draft => {
    if (value.kind !== 'call' || !value.aggregate) return value;
    return { ...value, aggregate: { ...value.aggregate, filter } };
  });
  const keys = (groups ?? []).map((name): Draft => ({ kind: 'name', path: [name] }));
  const rest: Draft[] = groups ? [] : [{ kind: 'star', opaque: true }];
  const items = [...keys, ...rest, ...measures].map((value) => ({ value }));
  return select({ from, items, groupBy: keys });
}
