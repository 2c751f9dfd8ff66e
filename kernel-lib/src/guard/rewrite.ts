import { AskbookError } from '../protocol/index.js';
import type { TreeNode } from './engine.js';
import type { Edit } from './text/splice.js';

/** Edits to the author's text, and what they must do to its tree. */
export interface Rewrite {
  readonly edits: readonly Edit[];
  readonly nodes?: ReadonlyMap<TreeNode, TreeNode>;
  readonly root?: TreeNode;
}

/** The SELECT that a query sees in place of a table, given the table's name as it was written. */
export type TableView = (written: string) => string;

export function cannotRewrite(): AskbookError {
  return new AskbookError(
    'not-allowed',
    'The row cap and scope could not be applied to this query with certainty.',
    'Write it as a plain SELECT, with an alias for each table and a number after LIMIT.',
  );
}
