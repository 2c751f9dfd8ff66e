import type { Node, SourceFile } from '@tslab/typescript-for-tslab';
import type { TypeScript } from './load-tslab.js';

/** The global that every awaited value passes through. */
export const AWAIT_HOOK = 'askbookAwait';

export interface Rewritten {
  /** Text is only ever inserted, and never a line break, so lines keep their numbers. */
  readonly code: string;
  /** Where an offset in `code` lies in what was typed. */
  readonly typedOffset: (offset: number) => number;
}

/** Rewrites what tslab's converter gets wrong into forms that it gets right. */
export function rewrite(ts: TypeScript, typed: string): Rewritten {
  const parse = (code: string) =>
    ts.createSourceFile('cell.ts', `${code}\nexport {}`, ts.ScriptTarget.Latest, true);
  const edits: { at: number; text: string }[] = [];
  const insert = (at: number, text: string) => edits.push({ at, text });
  // As in Node's console, a cell that is one object is not a block.
  const object = /^\s*\{[^]*\}\s*$/.test(typed) && parses(parse(`(${typed})`));
  const shift = object ? 1 : 0;

  function visit(node: Node): void {
    const start = (part: Node) => part.getStart() - shift;
    const surround = (part: Node, before: string, after: string) => {
      insert(start(part), before);
      ts.forEachChild(node, visit);
      insert(part.end - shift, after);
    };
    if (node.kind === ts.SyntaxKind.ExportKeyword && ts.isSourceFile(node.parent.parent)) {
      // tslab exports every variable itself, and objects to a second export.
      surround(node, '/*', '*/');
    } else if (ts.isAwaitExpression(node)) {
      // `await (x)` is compiled as a call to a function named await.
      surround(node.expression, ` ${AWAIT_HOOK}(`, ')');
    } else if ((ts.isBindingElement(node) && isName(node.propertyName)) || isKey(node)) {
      // A key is taken for a variable when an earlier cell declared the property.
      surround(ts.isBindingElement(node) ? (node.propertyName ?? node) : node, '"', '"');
    } else {
      // A shorthand does not find a variable from an earlier cell.
      if (ts.isShorthandPropertyAssignment(node)) insert(start(node), `"${node.name.text}": `);
      // Only a plain await makes the cell asynchronous. This one never waits.
      if (ts.isForOfStatement(node) && node.awaitModifier) insert(0, 'void (NaN && await 0);');
      ts.forEachChild(node, visit);
    }
  }
  const isName = (node?: Node) => node !== undefined && ts.isIdentifier(node);
  const isKey = (node: Node) =>
    isName(node) && ts.isPropertyAssignment(node.parent) && node.parent.name === node;

  if (object) insert(0, '(');
  visit(parse(object ? `(${typed})` : typed));
  if (object) insert(typed.length, ')');
  edits.sort((one, other) => one.at - other.at);

  const pieces = edits.map(
    ({ at, text }, index) => typed.slice(edits[index - 1]?.at ?? 0, at) + text,
  );
  return {
    code: pieces.join('') + typed.slice(edits.at(-1)?.at ?? 0),
    typedOffset: (offset) =>
      edits.reduce(
        (left, { at, text }) => (left > at ? Math.max(at, left - text.length) : left),
        offset,
      ),
  };
}

function parses(file: SourceFile): boolean {
  return (file as SourceFile & { parseDiagnostics: unknown[] }).parseDiagnostics.length === 0;
}
