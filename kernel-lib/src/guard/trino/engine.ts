import { wordSet } from '../../protocol/index.js';
import type { Engine, OuterLimit, Parsed, TreeNode } from '../engine.js';
import { describe } from '../postgres/describe-table.js';
import { tokenize } from '../text/tokens.js';
import { draftQuery, limitOf } from './draft-query.js';
import { TRINO_FUNCTIONS } from './functions.js';
import { keepDigits } from './keep-digits.js';
import { inlineRows } from './literals.js';
import { respell } from './respell.js';
import { inZoneOfSession } from './session-zone.js';
import { summarize } from './summarize.js';
import { ALLOWED_NODES, survey } from './survey.js';
import { child, leaf, node, selectAllFrom, token, wordsOf, type Node } from './tree.js';

const ENCLOSED = 'capped';

export const trinoEngine: Engine = {
  parse,
  survey,
  draft: (tree) => draftQuery(tree as Node),
  outerLimit,
  allowedNodes: ALLOWED_NODES,
  // A query of Trino's has no part that writes.
  writingNodes: new Set(),
  functions: TRINO_FUNCTIONS,
  enclosure: () => ['SELECT * FROM (', `) AS ${ENCLOSED}`],
  expected: {
    subquery(reference, query, alias) {
      const columns = (reference.node as Node).parts.slice(2);
      return aliased(query as Node, alias, columns);
    },
    shortenedColumn: (column, dropped) =>
      node('Column', ...(column.node as Node).parts.slice(dropped)),
    limited: (tree, rows) => limited(tree as Node, rows),
    enclosed(tree, rows) {
      const all = selectAllFrom(aliased(tree as Node, ENCLOSED));
      return limited(node('QueryStatement', node('QueryNoWith', all)), rows);
    },
  },
  substitutes: { describe, summarize },
  inlineRows,
  respell,
  align: (statement, tables, resolve) => [
    ...keepDigits(statement, resolve),
    ...inZoneOfSession(statement, tables, resolve),
  ],
};

/** These only choose the wording of a refusal: nothing but a query ever parses. */
const OTHER_VERBS = wordSet(`
  alter analyze call comment commit copy create deallocate delete deny drop execute grant insert merge
  prepare refresh reset revoke rollback set start truncate update use`);

async function parse(sql: string): Promise<Parsed> {
  if (sql === '') return { kind: 'statements', trees: [] };
  if (OTHER_VERBS.has(tokenize(sql.slice(0, 1000))[0]?.key ?? '')) return { kind: 'not-select' };
  return (await import('./grammar.js')).parseQuery(sql);
}

function outerLimit(tree: TreeNode): OuterLimit {
  const query = child(tree as Node, 'QueryNoWith');
  const [words, limit] = [wordsOf(query), limitOf(query)];
  if (words.includes('ties')) return { kind: 'computed' };
  if (limit) {
    const rows = limit.text === 'all' ? Infinity : Number(limit.text?.replaceAll('_', ''));
    return { kind: 'constant', rows, location: limit.location };
  }
  // FETCH FIRST ROW ONLY
  if (words.includes('fetch')) return { kind: 'constant', rows: 1, location: undefined };
  return { kind: 'none', hasOffset: words.includes('offset') };
}

function aliased(query: Node, alias: string, rest: readonly Node[] = []): Node {
  const subquery = node('SubqueryRelation', token('('), query, token(')'));
  return node('AliasedRelation', subquery, leaf('Name', alias), ...rest);
}

function limited(statement: Node, rows: number): Node {
  const query = child(statement, 'QueryNoWith');
  const [parts = [], limit] = [query?.parts, limitOf(query)];
  const count = leaf('RowCount', String(rows));
  const capped = limit
    ? parts.map((part) => (part === limit ? count : part))
    : [...parts, token('limit'), count];
  return node('QueryStatement', ...statement.parts.slice(0, -1), node('QueryNoWith', ...capped));
}
