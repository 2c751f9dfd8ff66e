import type { A_Expr, FuncCall, Node, SelectStmt, SubLink, WindowDef } from 'libpg-query';
import {
  call,
  literal,
  namedCall,
  type Draft,
  type DraftOrder,
  type DraftQuery,
} from '../outline/draft.js';
import { arrayOf, draftCast, draftConstant } from './draft-constant.js';
import { itemsOf, namesOf, selectOf } from './tree.js';

export interface Surroundings {
  readonly nested: (query: SelectStmt) => DraftQuery;
  readonly windows: readonly WindowDef[];
}

export function draftExpression(node: Node, around: Surroundings): Draft {
  const all = (...nodes: (Node | undefined)[]) => draftAll(nodes, around);
  const list = (name: string, nodes: Node[] = []): Draft => ({
    kind: 'call',
    name,
    args: draftAll(nodes, around),
  });

  if ('A_Const' in node) return draftConstant(node.A_Const);
  if ('ParamRef' in node) return { kind: 'parameter', position: node.ParamRef.number ?? 0 };
  if ('ColumnRef' in node) {
    const path = namesOf(node.ColumnRef.fields);
    return path.at(-1) === '*' ? { kind: 'star', qualifier: path.at(-2) } : { kind: 'name', path };
  }
  if ('A_Expr' in node) return draftOperator(node.A_Expr, around);
  if ('FuncCall' in node) return draftCall(node.FuncCall, around);
  if ('SubLink' in node) return draftSubquery(node.SubLink, around);
  if ('TypeCast' in node) return draftCast(node.TypeCast, (it) => draftExpression(it, around));
  if ('BoolExpr' in node) return list(word(node.BoolExpr.boolop, /_EXPR/), node.BoolExpr.args);
  if ('MinMaxExpr' in node) return list(word(node.MinMaxExpr.op, /IS_/), node.MinMaxExpr.args);
  if ('A_ArrayExpr' in node) return list('list', node.A_ArrayExpr.elements);
  if ('SQLValueFunction' in node) return call(word(node.SQLValueFunction.op, /SVFOP_|_N$/g));
  if ('NullTest' in node) {
    const test = call('is null', ...all(node.NullTest.arg));
    return node.NullTest.nulltesttype === 'IS_NULL' ? test : call('not', test);
  }
  if ('BooleanTest' in node) {
    const value = word(node.BooleanTest.booltesttype, /IS_(NOT_)?/);
    const constant = value === 'unknown' ? literal('null', 'null') : literal('boolean', value);
    const differs = call('is distinct from', ...all(node.BooleanTest.arg), constant);
    return node.BooleanTest.booltesttype?.includes('NOT') ? differs : call('not', differs);
  }
  if ('CaseExpr' in node) {
    const { arg, args = [], defresult } = node.CaseExpr;
    const subject = all(arg);
    const checks = args.flatMap((check) => {
      const { expr, result } = 'CaseWhen' in check ? check.CaseWhen : {};
      return [...(arg ? [call('=', ...subject, ...all(expr))] : all(expr)), ...all(result)];
    });
    return call('case', ...checks, ...all(defresult));
  }
  // Any other node is a call, named after its kind, of whatever expressions it holds.
  const [kind = ''] = Object.keys(node);
  if ('SelectStmt' in node) return { kind: 'subquery', query: around.nested(node.SelectStmt) };
  const name = kind === 'A_Indirection' ? 'field' : word(kind, /Expr$|Func$|Clause$/);
  return list(name, Object.values(node).flatMap(innerNodes));
}

export function draftOrders(nodes: readonly Node[] = [], around: Surroundings): DraftOrder[] {
  return nodes.flatMap((node) => {
    const { node: by, sortby_dir: direction } = 'SortBy' in node ? node.SortBy : {};
    return by ? { by: draftExpression(by, around), descending: direction === 'SORTBY_DESC' } : [];
  });
}

function draftAll(nodes: readonly (Node | undefined)[], around: Surroundings): Draft[] {
  return nodes.flatMap((node) => (node ? draftExpression(node, around) : []));
}

function innerNodes(value: unknown): Node[] {
  if (typeof value !== 'object' || value === null) return [];
  const [kind = ''] = Object.keys(value);
  if (kind === 'String' || kind === 'A_Star') return [];
  return /^[A-Z]/.test(kind) ? [value as Node] : Object.values(value).flatMap(innerNodes);
}

function word(constant = '', affix: RegExp): string {
  return constant.replace(affix, '').toLowerCase();
}

function draftOperator(
  { kind = 'AEXPR_OP', name, lexpr, rexpr }: A_Expr,
  around: Surroundings,
): Draft {
  const symbol = namesOf(name).at(-1) ?? '';
  const args = draftAll([lexpr, ...itemsOf(rexpr)], around);
  const test = (plain: string, negated: boolean): Draft => {
    const positive: Draft = { kind: 'call', name: plain, args };
    return negated ? call('not', positive) : positive;
  };
  if (kind === 'AEXPR_IN') return test('in', symbol === '<>');
  if (kind === 'AEXPR_NULLIF') return test('nullif', false);
  if (kind.endsWith('DISTINCT')) return test('is distinct from', kind.includes('NOT'));
  if (kind.includes('BETWEEN')) {
    return test(kind.endsWith('SYM') ? 'between symmetric' : 'between', kind.includes('NOT'));
  }
  const [left, right] = args;
  if ((kind === 'AEXPR_OP_ANY' || kind === 'AEXPR_OP_ALL') && left && right) {
    return quantified(symbol, kind === 'AEXPR_OP_ALL', left, arrayOf(right));
  }
  return namedCall(symbol, args);
}

function quantified(symbol: string, every: boolean, left: Draft, right: Draft): Draft {
  if (symbol === '=' && !every) return call('in', left, right);
  if (symbol === '<>' && every) return call('not', call('in', left, right));
  return namedCall(symbol, [left, call(every ? 'all' : 'any', right)]);
}

function draftSubquery(link: SubLink, around: Surroundings): Draft {
  const query: Draft = { kind: 'subquery', query: around.nested(selectOf(link.subselect)) };
  if (link.subLinkType === 'EXISTS_SUBLINK') return call('exists', query);
  if (!link.testexpr) return query;
  const symbol = namesOf(link.operName).at(-1) ?? '=';
  const left = draftExpression(link.testexpr, around);
  return quantified(symbol, link.subLinkType === 'ALL_SUBLINK', left, query);
}

function draftCall(node: FuncCall, around: Surroundings): Draft {
  const { funcname, agg_within_group: within, agg_order: order, agg_filter: filter, over } = node;
  // WITHIN GROUP puts the aggregated value in the ORDER BY.
  const sorted = within ? draftOrders(order, around).map(({ by }) => by) : [];
  const args = [...sorted, ...draftAll(node.args ?? [], around)];
  const plain = namedCall(namesOf(funcname).at(-1) ?? '', args, {
    distinct: node.agg_distinct ?? false,
    filter: filter && draftExpression(filter, around),
  });
  if (!over) return plain;

  const chain = new Set([over]);
  for (const link of chain) {
    const parent = link.refname ?? (link === over ? link.name : undefined);
    const definition = around.windows.find(({ name }) => name === parent);
    if (definition) chain.add(definition);
  }
  const partitionBy = draftAll(
    [...chain].flatMap((it) => it.partitionClause ?? []),
    around,
  );
  const orderBy = draftOrders(
    [...chain].flatMap((it) => it.orderClause ?? []),
    around,
  );
  return { ...plain, window: { partitionBy, orderBy } };
}
