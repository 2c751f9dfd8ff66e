import type { Draft, DraftStar } from '../outline/draft.js';
import type { Node } from './tree.js';

export function draftStar(node: Node, draft: (node: Node) => Draft): DraftStar {
  const replaced = (node.replace_list ?? []).map(({ key, value }) => ({
    column: key,
    alias: key,
    value: draft(value),
  }));
  const renamed = (node.rename_list ?? []).map(({ key: { column }, value }) => ({
    column,
    alias: value,
    value: { kind: 'name', path: [column] } as const,
  }));
  const qualified = (node.qualified_exclude_list ?? []).map(({ column }) => column);
  return {
    kind: 'star',
    qualifier: node.relation_name,
    except: [...(node.exclude_list ?? []), ...qualified],
    changes: [...replaced, ...renamed],
    opaque: node.expr !== undefined,
  };
}
