import type { Engine, OuterLimit } from '../engine.js';
import { draftQuery } from './draft-query.js';
import { createParser } from './parser.js';
import { ALLOWED_NODES, survey, WRITING_NODES } from './survey.js';
import { locationOf, type Node } from './tree.js';

export function createDuckDbEngine(): Engine {
  return {
    ...createParser(),
    survey,
    draft: draftQuery,
    outerLimit,
    allowedNodes: ALLOWED_NODES,
    writingNodes: WRITING_NODES,
    // A subquery would rename duplicate columns. Parentheses do not, but DESCRIBE needs one.
    enclosure: (tree: Node) => [isReport(tree) ? 'SELECT * FROM (' : '(', ')'],
    expected: {
      subquery({ node }, query, alias) {
        const { column_name_alias, sample } = node as Node;
        return { type: 'SUBQUERY', alias, column_name_alias, sample, subquery: { node: query } };
      },
      shortenedColumn: ({ node, path }, dropped) => ({
        ...node,
        column_names: path.slice(dropped),
      }),
      limited(tree: Node, rows) {
        const last = lastLimit(tree);
        const others = (tree.modifiers ?? []).filter((modifier) => modifier !== last);
        return { ...tree, modifiers: [...others, { ...last, ...limitOf(rows) }] };
      },
      enclosed(tree: Node, rows) {
        const query = isReport(tree) ? selectAllFrom(tree) : tree;
        return { ...query, modifiers: [...(query.modifiers ?? []), limitOf(rows)] };
      },
    },
  };
}

function outerLimit(tree: Node): OuterLimit {
  const { limit, offset, limit_type: type } = lastLimit(tree) ?? {};
  if (isReport(tree) || type === 'PERCENTAGE') return { kind: 'computed' };
  if (!limit) return { kind: 'none', hasOffset: offset !== undefined };
  if (limit.class === 'PARAMETER') return { kind: 'parameter', position: Number(limit.identifier) };
  const { kind, text } = limit.literal ?? {};
  const rows = kind === 'NULL_LITERAL' ? Infinity : kind === 'INTEGER' ? Number(text) : NaN;
  if (Number.isNaN(rows)) return { kind: 'computed' };
  return { kind: 'constant', rows, location: locationOf(limit) };
}

function lastLimit({ modifiers }: Node): Node | undefined {
  const last = modifiers?.at(-1);
  return last?.type === 'LIMIT_MODIFIER' ? last : undefined;
}

function isReport(tree: Node): boolean {
  return tree.from_table?.type === 'SHOW_REF';
}

function limitOf(rows: number): Node {
  const literal = { kind: 'INTEGER', text: String(rows) };
  const limit = { class: 'CONSTANT', type: 'VALUE_CONSTANT', literal };
  return { type: 'LIMIT_MODIFIER', limit, limit_type: 'ROW_COUNT' };
}

/** A report is already `SELECT *` from something, so only that something changes. */
function selectAllFrom(report: Node): Node {
  return { ...report, from_table: { type: 'SUBQUERY', subquery: { node: report } } };
}
