import type { TableName } from '../protocol/index.js';

/** Everything that can be reached from `start`, apart from `start` itself. */
export function reachable<Node>(start: Node, next: (node: Node) => Iterable<Node>): Node[] {
  const seen = new Set([start]);
  for (const node of seen) for (const other of next(node)) seen.add(other);
  return [...seen].slice(1);
}

export const tableName = ({ schema, name }: TableName): TableName => ({ schema, name });
