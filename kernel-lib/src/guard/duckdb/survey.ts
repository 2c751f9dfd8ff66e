import { wordSet } from '../../protocol/index.js';
import { emptySurvey, type Survey } from '../engine.js';
import { VALUE_KEYWORDS } from '../functions/index.js';
import { lowerAscii } from '../names.js';
import { locationOf, pathOf, type Node } from './tree.js';

export const ALLOWED_NODES = wordSet(`
  SELECT_NODE SET_OPERATION_NODE RECURSIVE_CTE_NODE
  DISTINCT_MODIFIER ORDER_MODIFIER LIMIT_MODIFIER ORDER_DEFAULT ASCENDING DESCENDING
  BASE_TABLE JOIN SUBQUERY TABLE_FUNCTION EXPRESSION_LIST PIVOT EMPTY SHOW_REF
  BETWEEN CASE CAST COLLATE COLUMN_REF COMPARISON CONJUNCTION CONSTANT FUNCTION LAMBDA OPERATOR
  PARAMETER POSITIONAL_REFERENCE STAR TYPE WINDOW`);

export const WRITING_NODES = wordSet(`
  INSERT_QUERY_NODE UPDATE_QUERY_NODE DELETE_QUERY_NODE MERGE_QUERY_NODE COPY_QUERY_NODE`);

/** Visits every value of the tree, whatever its key, so that no clause can hide anything. */
export function survey(tree: Node): Survey {
  const found = emptySurvey();

  function visit(value: unknown, outer: readonly string[]): void {
    if (typeof value !== 'object' || value === null) return;
    const node = value as Node;
    // A CTE is seen by those after it and by the query, but not by itself or those before it.
    let ctes = outer;
    for (const cte of node.cte_map?.map ?? []) {
      visit(cte.value, ctes);
      ctes = [...ctes, lowerAscii(cte.key)];
    }
    record(node, ctes, found);
    for (const [key, child] of Object.entries(value)) {
      if (key === 'cte_map') continue;
      if (key === 'function' && node.type === 'TABLE_FUNCTION') {
        // The call itself is recorded above, as a table function.
        visit(Object.values(node.function ?? {}), ctes);
        continue;
      }
      // Even a recursive CTE sees itself only after its UNION.
      const recurs = node.type === 'RECURSIVE_CTE_NODE' && key === 'right';
      visit(child, recurs ? [...ctes, lowerAscii(node.cte_name ?? '')] : ctes);
    }
  }

  visit(tree, []);
  return found;
}

function record(node: Node, ctes: readonly string[], found: Survey): void {
  const kind = node.class ?? node.type;
  if (typeof kind !== 'string') return;
  found.nodeKinds.add(kind);
  if (node.at_clause) found.nodeKinds.add('AT_CLAUSE');
  if (kind === 'SHOW_REF' && !node.query) found.nodeKinds.add('SHOW');

  if (kind === 'BASE_TABLE') recordTable(node, ctes, found);
  else if (kind === 'TABLE_FUNCTION') {
    found.calls.push({ name: node.function?.function_name ?? '', role: 'table-function' });
  } else if (kind === 'FUNCTION' || kind === 'WINDOW') {
    const name = node.function_name ?? '';
    found.calls.push({
      name,
      role: /^\w+$/.test(name) || !node.is_operator ? 'function' : 'operator',
    });
  } else if (kind === 'PARAMETER') found.parameters.add(node.identifier ?? '');
  else if (kind === 'COLUMN_REF') {
    const path = node.column_names ?? [];
    const [name = ''] = path;
    if (path.length > 1) found.qualifiedColumns.push({ node, path, location: locationOf(node) });
    else if (VALUE_KEYWORDS.has(lowerAscii(name))) found.calls.push({ name, role: 'function' });
  }
  if (!node.class && kind !== 'BASE_TABLE' && node.alias) found.derived.push({ alias: node.alias });
}

function recordTable(node: Node, ctes: readonly string[], found: Survey): void {
  const path = pathOf(node);
  const [name = ''] = path;
  if (path.length === 1 && ctes.includes(lowerAscii(name))) {
    found.derived.push({ alias: node.alias ?? name });
    return;
  }
  found.tables.push({
    node,
    path,
    location: locationOf(node),
    alias: node.alias,
    renamesColumns: node.column_name_alias !== undefined,
    sampled: false,
  });
}
