import type {
  A_Expr,
  A_Indirection,
  Alias,
  ColumnRef,
  FuncCall,
  Node,
  ParamRef,
  RangeFunction,
  RangeVar,
  SelectStmt,
  TypeName,
} from 'libpg-query';
import { wordSet } from '../../protocol/index.js';
import { emptySurvey, type Survey, type TreeNode } from '../engine.js';
import { itemsOf, namesOf } from './tree.js';

export const ALLOWED_NODES = wordSet(`
  SelectStmt CommonTableExpr ResTarget SortBy WindowDef GroupingSet List
  RangeVar RangeSubselect RangeFunction RangeTableSample JoinExpr ColumnDef
  A_ArrayExpr A_Const A_Expr A_Indices A_Indirection A_Star BoolExpr BooleanTest CaseExpr CaseWhen
  CoalesceExpr CollateClause ColumnRef FuncCall GroupingFunc MinMaxExpr NamedArgExpr NullTest
  ParamRef RowExpr SQLValueFunction SubLink TypeCast String Integer Float Boolean BitString
  JsonArgument JsonArrayAgg JsonArrayConstructor JsonArrayQueryConstructor JsonFuncExpr
  JsonIsPredicate JsonKeyValue JsonObjectAgg JsonObjectConstructor JsonParseExpr JsonScalarExpr
  JsonSerializeExpr JsonValueExpr`);

export const WRITING_NODES = wordSet(`
  InsertStmt UpdateStmt DeleteStmt MergeStmt IntoClause LockingClause`);

/** A node is an object with one capitalised key, its kind. Structs of a fixed kind come bare. */
interface Visited extends SelectStmt {
  readonly RangeVar?: RangeVar;
  readonly RangeTableSample?: { readonly relation?: Visited; readonly method?: Node[] };
  readonly RangeFunction?: RangeFunction;
  readonly FuncCall?: FuncCall;
  readonly ColumnRef?: ColumnRef;
  readonly A_Expr?: A_Expr;
  readonly A_Indirection?: A_Indirection;
  readonly ParamRef?: ParamRef;
  readonly typeName?: TypeName;
  readonly alias?: Alias;
  readonly join_using_alias?: Alias;
  readonly relname?: string;
}

/** Visits every value of the tree, whatever its key, so that no clause can hide anything. */
export function survey(tree: TreeNode): Survey {
  const found = emptySurvey();

  function visit(value: unknown, outer: readonly string[]): void {
    if (typeof value !== 'object' || value === null) return;
    const node = value as Visited;
    const { ctes: own = [], recursive } = node.withClause ?? {};
    const names = own.map((cte) => ('CommonTableExpr' in cte && cte.CommonTableExpr.ctename) || '');
    const ctes = own.length > 0 ? [...outer, ...names] : outer;
    // A CTE sees those before it or, under RECURSIVE, all of its list.
    own.forEach((cte, index) =>
      visit(cte, recursive ? ctes : [...outer, ...names.slice(0, index)]),
    );

    recordTable(node, ctes, found);
    recordNames(node, found);
    for (const [key, child] of Object.entries(value)) {
      if (/^[A-Z]/.test(key)) found.nodeKinds.add(key);
      if (key === 'RangeTableSample') visit({ ...child, relation: undefined }, ctes);
      else if (key !== 'withClause') visit(child, ctes);
    }
  }

  visit(tree, []);
  return found;
}

function recordTable(node: Visited, ctes: readonly string[], found: Survey): void {
  const table = node.RangeVar ?? node.RangeTableSample?.relation?.RangeVar;
  if (!table) return;
  const { catalogname, schemaname, relname = '', alias, location } = table;
  if (schemaname === undefined && ctes.includes(relname)) {
    found.derived.push({ alias: alias?.aliasname ?? relname });
    return;
  }
  found.tables.push({
    node,
    path: [catalogname, schemaname, relname].filter((part) => part !== undefined),
    location,
    alias: alias?.aliasname,
    renamesColumns: alias?.colnames !== undefined,
    sampled: !node.RangeVar,
  });
}

function recordNames(node: Visited, { calls, derived, nodeKinds, ...found }: Survey): void {
  if (node.intoClause) nodeKinds.add('IntoClause');
  if (node.ParamRef) found.parameters.add(String(node.ParamRef.number ?? 0));
  if (node.FuncCall) {
    const [name = '', schema] = namesOf(node.FuncCall.funcname).reverse();
    calls.push({ name, role: 'function', pinned: schema === 'pg_catalog' });
  }
  for (const name of namesOf(node.A_Indirection?.indirection)) calls.push({ name, role: 'field' });
  if (node.ColumnRef && (node.ColumnRef.fields?.length ?? 0) > 1) {
    const { fields, location } = node.ColumnRef;
    found.qualifiedColumns.push({ node, path: namesOf(fields), location });
  }

  // Each of these runs code, or looks into the system tables, with no call in the tree.
  const [, operatorSchema = 'pg_catalog'] = namesOf(node.A_Expr?.name).reverse();
  if (operatorSchema !== 'pg_catalog') nodeKinds.add('CustomOperator');
  const method = namesOf(node.RangeTableSample?.method).join('.');
  if (!/^(system|bernoulli|)$/.test(method)) nodeKinds.add('CustomSamplingMethod');
  const type = namesOf(node.typeName?.names).at(-1) ?? '';
  if (OBJECT_ID_TYPE.test(type)) nodeKinds.add(`CastTo_${type}`);

  for (const alias of [
    node.relname === undefined ? node.alias : undefined,
    node.join_using_alias,
  ]) {
    if (alias?.aliasname) derived.push({ alias: alias.aliasname });
  }
  if (node.RangeFunction) derived.push(functionSource(node.RangeFunction));
}

const OBJECT_ID_TYPE = /^_?reg(class|collation|namespace|oper|operator|proc|procedure|role|type)$/;

/** The alias is empty where PostgreSQL would make one up from the expression. */
function functionSource({
  alias,
  functions,
  coldeflist = [],
}: RangeFunction): Survey['derived'][0] {
  const [first] = itemsOf(functions?.[0]);
  const called = first && 'FuncCall' in first ? namesOf(first.FuncCall.funcname).at(-1) : '';
  const defined = coldeflist.map((it) => ('ColumnDef' in it && it.ColumnDef.colname) || '');
  return {
    alias: alias?.aliasname ?? called ?? '',
    scalarColumns: [...namesOf(alias?.colnames), ...defined],
  };
}
