import type { Document, Node } from 'yaml';
import { canonical } from '../../agent/index.js';
import { AskbookError } from '../../protocol/index.js';

export const STYLE = { lineWidth: 0, singleQuote: true, verifyAliasOrder: false };
export const loadYaml = async () => (await import('yaml')).default;

/** Keeps the fields that have not changed, with their comments. */
export async function entryLines(entry: object, old: readonly string[], indent: number) {
  const { isAlias, isMap, isSeq, parseDocument, visit } = await loadYaml();
  const document: Document = parseDocument(old.join('\n') || '- {}');
  visit(document, {
    Node(_, node) {
      if (!isAlias(node) && !node.anchor) return;
      const cause = 'The entry to be replaced shares a part with others, through a YAML anchor.';
      throw new AskbookError('bad-project', cause, 'Change it by hand.');
    },
  });
  const fields = withoutBlanks(entry);
  const fresh = await nodeOf(document, fields);
  const item = document.get(0);
  if (old.length > 0 && isMap(item) && !item.flow && isMap(fresh)) {
    const was = item.toJS(document) as Record<string, unknown>;
    const isKept = (name: string) => canonical(was[name]) === canonical(fields[name]);
    item.items = fresh.items.map(
      (pair) =>
        item.items.find(({ key }) => String(key) === String(pair.key) && isKept(String(key))) ??
        pair,
    );
  } else if (isSeq(document.contents)) document.contents.items = [fresh];
  const lines = document.toString(STYLE).replace(/\n$/, '').split('\n');
  return lines.map((line) => line && ' '.repeat(indent) + line);
}

function withoutBlanks(entry: object): Record<string, unknown> {
  const text = JSON.stringify(entry, (_, part: unknown) =>
    Array.isArray(part) && part.length === 0 ? undefined : part,
  );
  return JSON.parse(text) as Record<string, unknown>;
}

/** Each measure, filter or date takes one line, and SQL is a block that can be copied out. */
async function nodeOf(document: Document, fields: object): Promise<Node> {
  const { isPair, isScalar, isSeq, visit } = await loadYaml();
  const node: Node = document.createNode(fields, { aliasDuplicateObjects: false });
  visit(node, {
    Collection(_, collection, path) {
      if (isSeq(path.at(-1))) collection.flow = true;
    },
    Scalar(side, scalar, path) {
      const pair = path.at(-1);
      if (side === 'value' && isPair(pair) && isScalar(pair.key) && pair.key.value === 'sql')
        scalar.type = 'BLOCK_LITERAL';
    },
  });
  return node;
}
