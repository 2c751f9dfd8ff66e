import type { Engine, Statement, TreeNode } from '../engine.js';
import { cannotRewrite, type Rewrite } from '../rewrite.js';
import { splice } from '../text/splice.js';

const POSITION_KEY = /location|list_start$|list_end$/;

/** Makes the edits, parses the result, and requires exactly the tree that they were meant to give. */
export async function verifyRewrite(
  { sql, tree }: Statement,
  rewrites: readonly Rewrite[],
  engine: Engine,
): Promise<string> {
  const edits = rewrites.flatMap((rewrite) => rewrite.edits);
  if (edits.length === 0) return sql;
  const text = splice(sql, edits);
  const parsed = await engine.parse(text);
  const root = rewrites.findLast((rewrite) => rewrite.root)?.root ?? tree;
  const nodes = new Map(rewrites.flatMap((rewrite) => [...(rewrite.nodes ?? [])]));
  if (parsed.kind === 'statements' && sameTree([root], parsed.trees, nodes)) return text;
  throw cannotRewrite();
}

function sameTree(
  planned: unknown,
  actual: unknown,
  replacements: ReadonlyMap<TreeNode, TreeNode>,
): boolean {
  if (!isNode(planned) || !isNode(actual)) return planned === actual;
  const expected = (replacements.get(planned) ?? planned) as Record<string, unknown>;
  for (const key in actual) {
    if (!(key in expected) && !POSITION_KEY.test(key)) return false;
  }
  for (const key in expected) {
    if (!sameTree(expected[key], actual[key], replacements) && !POSITION_KEY.test(key))
      return false;
  }
  return true;
}

function isNode(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}
