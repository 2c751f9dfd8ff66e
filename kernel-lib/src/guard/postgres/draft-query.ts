import type { Alias, JoinExpr, Node, SelectStmt } from 'libpg-query';
import type { Source } from '../../protocol/index.js';
import { select, type DraftOrdered, type DraftQuery, type DraftSource } from '../outline/draft.js';
import { draftExpression, draftOrders, type Surroundings } from './draft-expression.js';
import { itemsOf, namesOf, selectOf } from './tree.js';

const SET_KINDS = {
  SETOP_UNION: 'union',
  SETOP_INTERSECT: 'intersect',
  SETOP_EXCEPT: 'except',
} as const;

export function draftQuery(query: SelectStmt): DraftQuery {
  const windows = (query.windowClause ?? []).flatMap((it) =>
    'WindowDef' in it ? it.WindowDef : [],
  );
  const around: Surroundings = { nested: draftQuery, windows };
  const draft = (node: Node) => draftExpression(node, around);
  const ordered = draftOrdered(query, around);

  if (query.op && query.op !== 'SETOP_NONE') {
    const parts = [query.larg ?? {}, query.rarg ?? {}].map(draftQuery);
    return { kind: SET_KINDS[query.op], parts, ...ordered };
  }
  if (query.valuesLists) {
    const args = query.valuesLists.flatMap(itemsOf).map(draft);
    return select({ ...ordered, from: { kind: 'computed', alias: '', columns: [], args } });
  }
  const [first, ...others] = (query.fromClause ?? []).map((node) => draftSource(node, around));
  return select({
    ...ordered,
    distinct: query.distinctClause !== undefined,
    items: (query.targetList ?? []).flatMap((item) =>
      'ResTarget' in item && item.ResTarget.val
        ? { value: draft(item.ResTarget.val), alias: item.ResTarget.name }
        : [],
    ),
    from:
      first &&
      others.reduce(
        (left, right) => ({ kind: 'join', join: 'cross', left, right, using: [] }),
        first,
      ),
    where: query.whereClause && draft(query.whereClause),
    groupBy: (query.groupClause ?? []).flatMap(groupingKeys).map(draft),
    groupClause: query.groupClause?.every((key) => groupingKeys(key)[0] === key)
      ? query.groupClause
      : undefined,
    having: query.havingClause && draft(query.havingClause),
  });
}

function draftOrdered(query: SelectStmt, around: Surroundings): DraftOrdered {
  return {
    ctes: (query.withClause?.ctes ?? []).flatMap((node) => {
      if (!('CommonTableExpr' in node)) return [];
      const { ctename = '', aliascolnames, ctequery } = node.CommonTableExpr;
      return {
        name: ctename,
        columns: namesOf(aliascolnames),
        query: draftQuery(selectOf(ctequery)),
      };
    }),
    orderBy: draftOrders(query.sortClause, around),
    limit: query.limitCount && draftExpression(query.limitCount, around),
    offset: query.limitOffset && draftExpression(query.limitOffset, around),
  };
}

function groupingKeys(node: Node): Node[] {
  if ('GroupingSet' in node) return (node.GroupingSet.content ?? []).flatMap(groupingKeys);
  return 'RowExpr' in node ? (node.RowExpr.args ?? []) : [node];
}

function draftSource(node: Node | undefined, around: Surroundings): DraftSource {
  const named = (alias: Alias | undefined, otherwise = '') => ({
    alias: alias?.aliasname ?? otherwise,
    columns: namesOf(alias?.colnames),
  });
  const relation = node && 'RangeTableSample' in node ? node.RangeTableSample.relation : node;

  if (node && relation && 'RangeVar' in relation) {
    const { alias, relname: name = '' } = relation.RangeVar;
    return { kind: 'table', ...named(alias, name), node, name };
  }
  if (node && 'JoinExpr' in node) {
    const { larg, rarg, quals, isNatural, usingClause, alias } = node.JoinExpr;
    const join: DraftSource = {
      kind: 'join',
      join: joinKind(node.JoinExpr),
      left: draftSource(larg, around),
      right: draftSource(rarg, around),
      on: quals && draftExpression(quals, around),
      using: isNatural ? 'natural' : namesOf(usingClause),
    };
    return alias ? { kind: 'query', ...named(alias), query: select({ from: join }) } : join;
  }
  if (node && 'RangeSubselect' in node) {
    const { alias, subquery } = node.RangeSubselect;
    const query = draftQuery(selectOf(subquery));
    const values = selectOf(subquery).valuesLists && query.kind === 'select' && query.from;
    if (values && query.ctes.length === 0) return { ...values, ...named(alias) };
    return { kind: 'query', ...named(alias), query };
  }
  const { alias, functions = [] } = node && 'RangeFunction' in node ? node.RangeFunction : {};
  const args = functions
    .flatMap((it) => itemsOf(it).slice(0, 1))
    .map((it) => draftExpression(it, around));
  return { kind: 'computed', ...named(alias, args[0]?.kind === 'call' ? args[0].name : ''), args };
}

function joinKind({ jointype, quals, usingClause, isNatural }: JoinExpr): Source['join'] {
  if (jointype !== 'JOIN_INNER') return 'outer';
  return (quals ?? usingClause ?? isNatural) ? 'inner' : 'cross';
}
