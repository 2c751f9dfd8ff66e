import { AskbookError } from '../../protocol/index.js';
import { offer } from '../options.js';
import { tooLarge, unreadable } from '../refusals.js';
import type { Load } from '../scratch.js';

/** Puts a reader's error in the user's terms. DuckDB's own advice names options of its own. */
export function readerProblem(load: Load, error: unknown): AskbookError {
  if (error instanceof AskbookError) return error;
  const message = error instanceof Error ? error.message : String(error);
  const problem = (why: string, remedy: string) => unreadable(load, why, remedy, error);
  const again = 'Download or export it again.';
  const line = /Error on Line: (\d+)/.exec(message)?.[1];
  if (/^Out of Memory/i.test(message)) return tooLarge(load, 'it does not fit in memory');
  if (/Invalid unicode|invalid utf-?8/i.test(message)) {
    const remedy = `Name its encoding, as in ${offer('encoding', 'windows-1252')}.`;
    return problem('not all of it is UTF-8 text', remedy);
  }
  if (/unterminated quote|state machine/i.test(message)) return unclosedQuote(load, Number(line));
  if (/unexpected end of (file|data)|No magic bytes|too small to be a Parquet/i.test(message)) {
    return problem('it is cut off', again);
  }
  if (/is encrypted/.test(message)) return problem('it is encrypted', 'Save a plain copy.');
  const [summary = ''] = message.replace(/^[\w ]+ Error: /, '').split(/\n| Try /);
  return problem(summary.replace(/[.\s]+$/, ''), 'Check that it is complete and readable.');
}

export function unclosedQuote(load: Load, row: number): AskbookError {
  return unreadable(
    load,
    `${row ? `row ${row}` : 'it'} has a quote that is not closed, so the file may be cut off`,
    'Download or export it again. A quote inside a quoted value is written twice.',
  );
}
