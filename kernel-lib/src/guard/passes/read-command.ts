import { AskbookError, wordSet, type Catalog } from '../../protocol/index.js';
import { listTables } from '../catalog-queries.js';
import type { Engine } from '../engine.js';
import { lowerAscii } from '../names.js';
import { splice } from '../text/splice.js';
import { closingIndex, nameOf, type Token } from '../text/tokens.js';
import type { SqlText } from './limit-size.js';
import { requireTable } from './resolve-tables.js';

export interface Command {
  /** `EXPLAIN`, its options and a space, or nothing. */
  readonly explain: string;
  readonly query: string;
  /** What the author wrote before `query`, so that a syntax error can be placed. */
  readonly before: string;
}

const EXPLAIN_OPTIONS = wordSet(`
  analyze analyse verbose costs buffers timing summary format text json yaml xml
  true false on off ,`);

/** Separates the query from its semicolons and EXPLAIN, and answers what the catalog can. */
export function readCommand(text: SqlText, catalog: Catalog, engine: Engine): Command {
  const tokens = text.tokens.filter(({ key }) => key !== ';');
  const [first, last] = [tokens[0], tokens.at(-1)];
  if (!first || !last) {
    throw new AskbookError('usage', 'There is no query to run.', 'Write a SELECT statement.');
  }
  const semicolons = text.tokens.filter(({ key }) => key === ';');
  if (semicolons.some(({ start }) => start > first.start && start < last.start)) {
    throw severalStatements();
  }

  const substitute = substituteFor(tokens, catalog, engine);
  if (substitute) return { explain: '', query: substitute, before: '' };

  const { explain, length } = readExplain(tokens);
  const sql = splice(
    plainSpaces(text),
    semicolons.map(({ start, end }) => ({ start, end, text: start < first.start ? ' ' : '' })),
  );
  const start = explain ? (tokens[length]?.start ?? sql.length) : sql.search(/\S/);
  return { explain, query: sql.slice(start).trimEnd(), before: sql.slice(0, start) };
}

export function severalStatements(): AskbookError {
  return new AskbookError(
    'not-read-only',
    'The text holds more than one statement.',
    'Run one SELECT at a time.',
  );
}

/** SQL pasted from a document or a chat has no-break spaces between its words. */
function plainSpaces({ sql, tokens }: SqlText): string {
  const plain = (gap: string) => gap.replace(/[^\S\t\n\r ]|\u200b/g, ' ');
  const parts = tokens.map(
    ({ start, text }, at) => plain(sql.slice(tokens[at - 1]?.end ?? 0, start)) + text,
  );
  return parts.join('') + plain(sql.slice(tokens.at(-1)?.end));
}

function readExplain(tokens: readonly Token[]): { explain: string; length: number } {
  if (tokens[0]?.key !== 'explain') return { explain: '', length: 0 };
  const isOption = (index: number) => EXPLAIN_OPTIONS.has(tokens[index]?.key ?? '');
  const write = (options: readonly Token[]) => options.map(({ key }) => key.toUpperCase());

  if (tokens[1]?.key === '(' && isOption(2)) {
    const close = closingIndex(tokens, 1);
    const options = tokens.slice(2, close);
    const unknown = options.find(({ key }) => !EXPLAIN_OPTIONS.has(key));
    if (unknown) {
      throw new AskbookError(
        'not-allowed',
        `EXPLAIN does not take ${unknown.text} here.`,
        'Use ANALYZE, VERBOSE, COSTS, BUFFERS, TIMING, SUMMARY or FORMAT.',
      );
    }
    const list = write(options).join(' ').replaceAll(' ,', ',');
    return { explain: `EXPLAIN (${list}) `, length: close + 1 };
  }
  let length = 1;
  while (isOption(length)) length++;
  return { explain: `${write(tokens.slice(0, length)).join(' ')} `, length };
}

function substituteFor(
  tokens: readonly Token[],
  catalog: Catalog,
  { substitutes }: Engine,
): string | undefined {
  const verb = tokens[0]?.key === 'desc' ? 'describe' : tokens[0]?.key;
  if (verb === 'show') {
    if (/^show (all )?tables$/.test(tokens.map(({ key }) => key).join(' '))) {
      return listTables(catalog);
    }
    throw new AskbookError(
      'not-allowed',
      'SHOW can read the settings of the database, so only SHOW TABLES is allowed.',
      'Use SHOW TABLES, or DESCRIBE and the name of a table.',
    );
  }
  if (!substitutes || (verb !== 'describe' && verb !== 'summarize')) return undefined;

  const name = tokens.slice(tokens[1]?.key === 'table' ? 2 : 1);
  if (!/^n(\.n)*$/.test(name.map(shapeOf).join(''))) {
    throw new AskbookError(
      'usage',
      `On this database, ${verb.toUpperCase()} takes the name of one table.`,
      'For a query, bind its result to a variable and give the name of that.',
    );
  }
  const path = name
    .filter(({ key }) => key !== '.')
    .map((token) => (token.kind === 'word' ? lowerAscii(token.text) : nameOf(token)));
  return substitutes[verb](requireTable(path, catalog), catalog);
}

function shapeOf({ kind, key }: Token): string {
  return kind === 'word' || kind === 'quoted' ? 'n' : key || '?';
}
