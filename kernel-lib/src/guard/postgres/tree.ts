import type { Node, SelectStmt } from 'libpg-query';

/** The texts of a list of String nodes, with `*` for a star. */
export function namesOf(nodes: readonly Node[] = []): string[] {
  return nodes.map((node) => ('String' in node ? (node.String.sval ?? '') : '*'));
}

export function selectOf(node: object | undefined): SelectStmt {
  return (node as { SelectStmt?: SelectStmt } | undefined)?.SelectStmt ?? {};
}

export function itemsOf(node: Node | undefined): Node[] {
  if (!node) return [];
  return 'List' in node ? (node.List.items ?? []) : [node];
}
