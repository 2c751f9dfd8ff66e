import {
  sqlName,
  type Catalog,
  type CatalogTable,
  type ColumnUse,
  type Expression,
  type Source,
} from '../../protocol/index.js';
import type { Engine, Statement, TreeNode } from '../engine.js';
import type { Grouping } from '../outline/reach.js';
import type { Resolution } from '../outline/resolve-outline.js';
import { clausesOf, expressionsOf, selectsOf } from '../outline/walk.js';
import { cannotRewrite, type Rewrite, type TableView } from '../rewrite.js';
import type { Edit } from '../text/splice.js';
import { tokenIndexAt } from '../text/tokens.js';

/**
 * PostgreSQL allows `SELECT c.name … GROUP BY c.id` when id is the primary key, but a subquery has
 * no key. Grouping by the other columns as well keeps the query valid, and its groups the same.
 */
export function keepGrouping(
  statement: Statement,
  views: ReadonlyMap<CatalogTable, TableView>,
  resolve: () => Resolution,
  catalog: Catalog,
  engine: Engine,
): Rewrite {
  const edits: Edit[] = [];
  const nodes = new Map<TreeNode, TreeNode>();
  if (!engine.addGroupKeys || views.size === 0) return { edits };

  for (const grouping of resolve().groupings) {
    const { sources, groupBy } = grouping.select;
    const columns = sources
      .filter(({ table }) => table && views.has(table))
      .flatMap((source) => dependentColumns(source, grouping).map((name) => [source.alias, name]));
    if (columns.length === 0) continue;

    const after = groupBy.findLastIndex(({ kind }) => kind === 'column');
    const { location, tokens, expected } = engine.addGroupKeys(grouping.clause, after, columns);
    const end = statement.tokens[tokenIndexAt(statement, location) + tokens - 1]?.end;
    if (end === undefined) throw cannotRewrite();
    const names = columns.map((path) => path.map((name) => sqlName(name, catalog)).join('.'));
    edits.push({ start: end, end, text: `, ${names.join(', ')}` });
    nodes.set(grouping.clause, expected);
  }
  return { edits, nodes };
}

function dependentColumns(source: Source, { select, values }: Grouping): string[] {
  const own = (expressions: readonly Expression[]) =>
    expressions.filter((it): it is ColumnUse => it.kind === 'column' && it.source === source);
  const grouped = own(select.groupBy);
  const key = source.table?.primaryKey ?? [];
  const isGrouped = (name: string) => grouped.some(({ origin }) => origin?.column.name === name);
  if (key.length === 0 || !key.every(isGrouped)) return [];

  const { having, orderBy } = select;
  const afterGrouping = [...values, ...(having ? [having] : []), ...orderBy.map(({ by }) => by)];
  const needed = own(afterGrouping.flatMap(unaggregated)).filter(
    ({ origin }) => origin && !isGrouped(origin.column.name),
  );
  return [...new Set(needed.map(({ name }) => name))];
}

function unaggregated(expression: Expression): Expression[] {
  if (expression.kind === 'subquery') {
    return selectsOf(expression.query).flatMap(clausesOf).flatMap(expressionsOf);
  }
  if (expression.kind !== 'call') return [expression];
  const { args, aggregate, window } = expression;
  if (!window) return aggregate ? [] : args.flatMap(unaggregated);
  const order = window.orderBy.map(({ by }) => by);
  return [...args, ...window.partitionBy, ...order].flatMap(unaggregated);
}
