import type { AskbookError } from '../protocol/index.js';
import { unreadable } from './scratch.js';
import type { Load } from './scratch.js';

export const PLAIN_TABLE =
  'Save it as UTF-8 with the column names on the first line, the same number of values on every line, and nothing else.';

/** Puts an error of DuckDB's readers in the user's terms. Its own advice names options of theirs. */
export function readerProblem(load: Load, error: unknown): AskbookError {
  const message = error instanceof Error ? error.message : String(error);
  const problem = (why: string, remedy: string) => unreadable(load, why, remedy, error);
  const line = /Error on Line: (\d+)/.exec(message)?.[1];
  const counts = /Expected Number of Columns: (\d+) Found: (\d+)/.exec(message);
  if (
    /Invalid unicode|not utf-8|UTF-16|UTF-32|invalid utf-?8/i.test(
      message.split('Possible')[0] ?? '',
    )
  ) {
    return problem('it is not UTF-8 text', 'Save it again as UTF-8 (in Excel, "CSV UTF-8").');
  }
  if (line && counts) {
    return problem(
      `line ${line} does not have the ${counts[1] ?? ''} values of the first line`,
      PLAIN_TABLE,
    );
  }
  if (/unterminated quote|state machine|Error when sniffing/i.test(message)) {
    const where = line ? `line ${line} has` : 'it has';
    return problem(
      `${where} an unclosed quote, mixed line endings or an uneven number of values`,
      PLAIN_TABLE,
    );
  }
  const [summary = ''] = message.replace(/^[\w ]+ Error: /, '').split(/\n| Try /);
  return problem(
    summary.replace(/[.\s]+$/, ''),
    'Check that it is complete, readable and of the kind that its extension says.',
  );
}
