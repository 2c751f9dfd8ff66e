import type { A_Const, ColumnRef, Node, RangeVar, SelectStmt } from 'libpg-query';
import type { Engine, OuterLimit, Parsed, TreeNode } from '../engine.js';
import { describe, summarize } from './describe-table.js';
import { draftQuery } from './draft-query.js';
import { inlineRows } from './inline-rows.js';
import { ALLOWED_NODES, survey, WRITING_NODES } from './survey.js';
import { selectOf } from './tree.js';

const ENCLOSED = 'capped';

export const postgresEngine: Engine = {
  parse,
  survey,
  draft: (tree) => draftQuery(selectOf(tree)),
  outerLimit,
  allowedNodes: ALLOWED_NODES,
  writingNodes: WRITING_NODES,
  enclosure: () => ['SELECT * FROM (', `) AS ${ENCLOSED}`],
  expected: {
    subquery({ node }, subquery, aliasname) {
      const { RangeVar: table, RangeTableSample: sample } = node as TableNode;
      const { alias = { aliasname } } = table ?? sample?.relation.RangeVar ?? {};
      return { RangeSubselect: { subquery, alias } };
    },
    shortenedColumn({ node }, dropped) {
      const { fields } = (node as { ColumnRef: ColumnRef }).ColumnRef;
      return { ColumnRef: { fields: fields?.slice(dropped) } };
    },
    limited: (tree, rows) => limited(selectOf(tree), rows),
    enclosed(tree, rows) {
      const from = { RangeSubselect: { subquery: tree as Node, alias: { aliasname: ENCLOSED } } };
      const star = { ResTarget: { val: { ColumnRef: { fields: [{ A_Star: {} }] } } } };
      return limited({ targetList: [star], fromClause: [from], op: 'SETOP_NONE' }, rows);
    },
  },
  addGroupKeys,
  substitutes: { describe, summarize },
  inlineRows,
};

interface TableNode {
  readonly RangeVar?: RangeVar;
  readonly RangeTableSample?: { readonly relation: TableNode };
}

async function parse(sql: string): Promise<Parsed> {
  if (sql === '') return { kind: 'statements', trees: [] };
  const parser = await import('libpg-query');
  try {
    const { stmts = [] } = await parser.parse(sql);
    const trees = stmts.map(({ stmt }) => stmt ?? {});
    if (!trees.every((tree) => 'SelectStmt' in tree)) return { kind: 'not-select' };
    return { kind: 'statements', trees };
  } catch (error) {
    if (!parser.hasSqlDetails(error)) throw error;
    return { kind: 'error', message: error.message, at: error.sqlDetails?.cursorPosition };
  }
}

function outerLimit(tree: TreeNode): OuterLimit {
  const { limitCount: limit, limitOffset, limitOption } = selectOf(tree);
  if (!limit) return { kind: 'none', hasOffset: limitOffset !== undefined };
  if (limitOption === 'LIMIT_OPTION_WITH_TIES') return { kind: 'computed' };
  if ('ParamRef' in limit) return { kind: 'parameter', position: limit.ParamRef.number ?? 0 };
  if (!('A_Const' in limit)) return { kind: 'computed' };
  const { isnull, ival, fval, location } = limit.A_Const;
  const rows = isnull ? Infinity : ival ? (ival.ival ?? 0) : Number(fval?.fval);
  return Number.isNaN(rows) ? { kind: 'computed' } : { kind: 'constant', rows, location };
}

function addGroupKeys(clause: TreeNode, after: number, columns: readonly (readonly string[])[]) {
  const keys = clause as Node[];
  const key = keys[after] as { ColumnRef?: ColumnRef; A_Const?: A_Const };
  const added = columns.map((path) => ({
    ColumnRef: { fields: path.map((sval) => ({ String: { sval } })) },
  }));
  return {
    location: (key.ColumnRef ?? key.A_Const)?.location,
    tokens: 2 * (key.ColumnRef?.fields?.length ?? 1) - 1,
    expected: keys.toSpliced(after + 1, 0, ...added),
  };
}

function limited(select: SelectStmt, rows: number): TreeNode {
  // The parser keeps an integer too large for 32 bits as text.
  const A_Const = rows < 2 ** 31 ? { ival: { ival: rows } } : { fval: { fval: String(rows) } };
  return { SelectStmt: { ...select, limitCount: { A_Const }, limitOption: 'LIMIT_OPTION_COUNT' } };
}
