import { wordSet } from '../../protocol/index.js';
import { AGGREGATES, WINDOWS } from './aggregates.js';
import { COLLECTIONS, JSON_FUNCTIONS } from './nested.js';
import { DATES, GENERAL, MATHS, TEXT } from './scalars.js';

export { AGGREGATES };

/** Functions that are called without parentheses. */
export const VALUE_KEYWORDS = wordSet(`
  current_date current_time current_timestamp localtime localtimestamp
  current_user current_role session_user user current_catalog current_schema`);

/**
 * One list serves every engine, so a name belongs here only if it is harmless on each that has it.
 * It must not read a file, a setting or a table, run SQL, take a lock, move a sequence or sleep.
 */
export const PURE_FUNCTIONS: ReadonlySet<string> = new Set(
  [
    AGGREGATES,
    WINDOWS,
    COLLECTIONS,
    JSON_FUNCTIONS,
    DATES,
    GENERAL,
    MATHS,
    TEXT,
    VALUE_KEYWORDS,
  ].flatMap((names) => [...names]),
);

/** DuckDB has other functions in FROM, even under the same name: there, histogram() reads a table. */
export const TABLE_FUNCTIONS = wordSet('generate_series range unnest json_each json_tree');
