import type { Session } from '../../session/index.js';

type Names = Awaited<ReturnType<Session['names']>>;

export interface Completion {
  readonly matches: readonly string[];
  /** The offsets of the text that a match replaces. */
  readonly start: number;
  readonly end: number;
}

const NAME = String.raw`(?:"(?:[^"\n]|"")*"|[\p{L}\p{N}_]+)`;
const PATH = String.raw`${NAME}(?:\.${NAME})*`;
const TOKEN = new RegExp(String.raw`${PATH}|\S`, 'gu');
/** Read from the line's start, so that a closing quote is not taken for an opening one. */
const TYPED = new RegExp(String.raw`(?:(${PATH})\.)?("[^"\n]*|[\p{L}\p{N}_]*)$|${PATH}`, 'gu');

const fold = (name: string) => name.replaceAll('"', '').toLowerCase();

/** Completes a table's or a column's name in a query or a question. */
export function completeName(
  names: Names,
  text: string,
  cursor: number,
  tablesOnly = false,
): Completion {
  const before = text.slice(0, cursor);
  const line = before.slice(before.lastIndexOf('\n') + 1);
  const [, qualifier, typed = ''] = [...line.matchAll(TYPED)].find((m) => m[2] !== undefined) ?? [];
  const start = cursor - typed.length;
  const mentioned = mentionedTables(names, text.slice(0, start) + ' ? ' + text.slice(cursor));
  const tables = names.map(({ table }) => table);
  let candidates: readonly string[];
  if (qualifier !== undefined) {
    const inSchema = tables.filter((table) => fold(table).startsWith(`${fold(qualifier)}.`));
    candidates =
      mentioned.get(fold(qualifier))?.columns ??
      listedAs(names, qualifier)?.columns ??
      inSchema.map((table) => table.replace(new RegExp(`^${NAME}\\.`, 'u'), ''));
  } else if (tablesOnly || /\b(from|join|describe|summarize)\s+$/i.test(text.slice(0, start))) {
    candidates = tables;
  } else {
    const sources = mentioned.size > 0 ? [...mentioned.values()] : names;
    candidates = [...sources.flatMap(({ columns }) => columns), ...tables];
  }
  const begins = (name: string) => `.${fold(name)}`.includes(`.${fold(typed)}`);
  // An editor closes the quote as it is opened, and the match brings its own.
  const end = typed.startsWith('"') && text[cursor] === '"' ? cursor + 1 : cursor;
  return { matches: [...new Set(candidates)].filter(begins), start, end };
}

/** The table whose name is at the cursor. */
export function tableAt(names: Names, text: string, cursor: number): Names[number] | undefined {
  const token = [...text.matchAll(TOKEN)].find(
    ({ 0: word, index }) => index <= cursor && cursor <= index + word.length,
  );
  return token && mentionedTables(names, text).get(fold(token[0]));
}

/** The tables that the text names, by each name and alias. */
function mentionedTables(names: Names, text: string): Map<string, Names[number]> {
  const found = new Map<string, Names[number]>();
  const tokens = text.match(TOKEN) ?? [];
  const listed = new Map([...new Set(tokens)].map((token) => [token, listedAs(names, token)]));
  tokens.forEach((token, index) => {
    const table = listed.get(token);
    if (!table) return;
    const alias = tokens[index + (fold(tokens[index + 1] ?? '') === 'as' ? 2 : 1)];
    found.set(fold(token), table);
    if (alias) found.set(fold(alias), table);
  });
  return found;
}

function listedAs(names: Names, path: string): Names[number] | undefined {
  const named = (name: string) => names.find(({ table }) => fold(table) === name);
  // A table on the search path is listed without its schema, which the query may still give.
  return named(fold(path)) ?? named(fold(path).replace(/^[^.]*\./, ''));
}
