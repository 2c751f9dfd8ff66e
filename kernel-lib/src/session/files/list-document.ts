import type { Document, Node, YAMLSeq } from 'yaml';
import { entryLines, loadYaml, STYLE } from './entry-lines.js';

export interface ListFormat {
  /** The key that holds the list. */
  readonly key: string;
  /** The comment at the top of a new file. */
  readonly heading: string;
}

/** Puts an entry in at a place, over the one that is there or before it. With none, removes that one. */
export interface ListEdit<Entry> {
  readonly at: number;
  readonly replaces: boolean;
  readonly entry?: Entry;
}

/** A file's lines, cut up so that one entry can change while every other byte stays. */
export interface ListDocument {
  readonly head: readonly string[];
  /** `above` holds the blank lines and comments before an entry. */
  readonly items: readonly {
    readonly above: readonly string[];
    readonly lines: readonly string[];
  }[];
  readonly tail: readonly string[];
  readonly indent: number;
  readonly newline: string;
}

export async function openDocument(
  source: string,
  { key, heading }: ListFormat,
  version: number,
): Promise<ListDocument> {
  const { isMap, isSeq, LineCounter, parseDocument } = await loadYaml();
  let text = source.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  const given: Document = parseDocument(text.trim() ? text : heading);
  const found = given.get(key);
  const count = isSeq(found) ? found.items.length : 0;
  if (!isSeq(found) || found.flow || !given.get('version')) {
    // A list that is missing, empty or on one line is first written as a block.
    if (!isMap(given.contents)) given.contents = null;
    given.set('version', version);
    if (isMap(given.contents)) given.contents.flow = false;
    if (isSeq(found) && count > 0) found.flow = false;
    else {
      const { comment, commentBefore } = (given.get(key, true) ?? {}) as Partial<Node>;
      given.set(key, Object.assign(given.createNode(['stand-in']), { comment, commentBefore }));
    }
    text = given.toString(STYLE);
  }

  const lineCounter = new LineCounter();
  const list = parseDocument(text, { lineCounter }).get(key) as YAMLSeq<Node>;
  const lines = text.replace(/\n$/, '').split('\n');
  const lineAt = (offset = 0) => lineCounter.linePos(offset).line - 1;
  const indent = lineCounter.linePos(list.range?.[0] ?? 0).col - 1;
  // A comment further in belongs to an entry, and may be a line of its SQL.
  const gap = new RegExp(`^(\\s*$| {0,${indent}}#)`);
  const backOverGap = (at: number): number =>
    gap.test(lines[at - 1] ?? '-') ? backOverGap(at - 1) : at;
  const backToDash = (at: number): number =>
    at === 0 || lines[at]?.[indent] === '-' ? at : backToDash(at - 1);
  const starts = list.items.map(({ range }) => backToDash(lineAt(range?.[0])));
  const end = backOverGap(Math.min(lines.length, lineAt((list.range?.[1] ?? 1) - 1) + 1));
  const items = starts.map((start, at) => ({
    above: lines.slice(backOverGap(start), start),
    lines: lines.slice(start, backOverGap(starts[at + 1] ?? end)),
  }));
  return {
    head: lines.slice(0, backOverGap(starts[0] ?? 0)),
    items: items.slice(0, count),
    tail: lines.slice(end),
    indent,
    newline: source.includes('\r\n') ? '\r\n' : '\n',
  };
}

export function textOf({ head, items, tail, newline }: ListDocument): string {
  return [...head, ...items.flatMap(({ above, lines }) => [...above, ...lines]), ...tail, ''].join(
    newline,
  );
}

export async function applyEdit(
  document: ListDocument,
  { at, replaces, entry }: ListEdit<object>,
): Promise<ListDocument> {
  const { items, indent } = document;
  const old = replaces ? items[at] : undefined;
  const lines = await entryLines(entry ?? {}, old?.lines ?? [], indent);
  const fresh = entry ? [{ above: old?.above ?? [], lines }] : [];
  const edited = items.toSpliced(at, Number(replaces), ...fresh).map((item, place) => {
    if ((old && entry) || (place !== at && place !== at + 1)) return item;
    // A blank line between entries keeps one change from touching its neighbours in a diff.
    const comments = item.above.filter((line) => line.trim());
    return { ...item, above: place > 0 ? ['', ...comments] : comments };
  });
  return { ...document, items: edited };
}
