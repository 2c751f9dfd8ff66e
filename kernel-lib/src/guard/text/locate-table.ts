import type { Statement, TableReference } from '../engine.js';
import { lowerAscii } from '../names.js';
import { cannotRewrite } from '../rewrite.js';
import type { Edit } from './splice.js';
import { closingIndex, nameOf, tokenIndexAt, type Token } from './tokens.js';

interface TablePlace {
  readonly start: number;
  readonly end: number;
  /** The name as written, with the ONLY and TABLESAMPLE that must stay next to it. */
  readonly written: string;
  /** `TABLE t` and `SUMMARIZE t` have no FROM in which a subquery could stand. */
  readonly needsSelect: boolean;
  readonly removals: readonly Edit[];
}

const BARE_NAME_VERB = /^(table|describe|desc|summarize)$/;

/** Finds a table's name in the text. `taken` has the tokens that earlier calls guessed at. */
export function locateTable(
  statement: Statement,
  reference: TableReference,
  taken: Set<number>,
): TablePlace {
  const { sql, tokens } = statement;
  const key = (index: number) => tokens[index]?.key ?? '';
  const span = (from: number, to: number) => {
    const [start, end] = [tokens[from]?.start, tokens[to]?.end];
    if (start === undefined || end === undefined) throw cannotRewrite();
    return { start, end, text: sql.slice(start, end) };
  };

  let first = tokenIndexAt(statement, reference.location);
  if (first < 0) {
    // DuckDB gives no location for a name that follows one of these verbs.
    first = tokens.findIndex(
      (_, index) =>
        BARE_NAME_VERB.test(key(index - 1)) &&
        !taken.has(index) &&
        spells(tokens, index, reference),
    );
    taken.add(first);
  }
  while (key(first) === '(') first++;
  if (key(first + 1) === ':') first += 2;
  let last = first + 2 * (reference.path.length - 1);

  if (key(first - 1) === '(' && key(first - 2) === 'only') [first, last] = [first - 2, last + 1];
  else if (key(first - 1) === 'only') first--;
  else if (key(last + 1) === '*') last++;

  const needsSelect = BARE_NAME_VERB.test(key(first - 1));
  const { start, end } = span(key(first - 1) === 'table' ? first - 1 : first, last);
  const name = span(first, last).text;
  if (!reference.sampled) return { start, end, written: name, needsSelect, removals: [] };

  const from = tokens.findIndex((token, index) => index > last && token.key === 'tablesample');
  let to = closingIndex(tokens, from);
  if (key(to + 1) === 'repeatable') to = closingIndex(tokens, to + 1);
  const sample = span(from, to);
  // A query in the sample's size would be moved as text, out of reach of its own replacement.
  if (tokens.slice(from, to).some((token) => /^(select|table)$/.test(token.key))) {
    throw cannotRewrite();
  }
  const removals = [{ start: span(from - 1, from - 1).end, end: sample.end, text: '' }];
  return { start, end, written: `${name} ${sample.text}`, needsSelect, removals };
}

function spells(tokens: readonly Token[], first: number, { path }: TableReference): boolean {
  return (
    tokens[first + 2 * path.length - 1]?.key !== '.' &&
    path.every((part, index) => {
      const token = tokens[first + 2 * index];
      return token && lowerAscii(nameOf(token)) === lowerAscii(part);
    })
  );
}
