import { z } from 'zod';
import { AskbookError } from '../protocol/index.js';

const ROWS = String.raw`\d+(-\d+)?(,\d+(-\d+)?)*`;
const text = z.string().trim().min(1);
const shaped = (pattern: string, example: string) =>
  text.regex(new RegExp(`^(${pattern})$`), `expected ${example}`);
// A name may itself hold the sign, as `Index 2015=100` does.
const COLUMN = '(([^=]|=(?![a-z]))+=)?';
const perColumn = (choices: string) => `${COLUMN}(${choices})(,${COLUMN}(${choices}))*`;

/** Every decision that a load makes, as its user can make it instead. */
export const loadOptions = z.strictObject({
  table: text.optional().describe("The table's name; several files are then stacked into it"),
  sheet: text.optional().describe('The one sheet to load, or the one list of a JSON document'),
  headerRow: shaped(String.raw`none|[1-9]\d*(-[1-9]\d*)?`, 'a row such as 3, or 3-4, or none')
    .optional()
    .describe('The row with the column names: 3, 3-4 or none'),
  lastRow: shaped(String.raw`\d+`, "a row's number")
    .optional()
    .describe("The table's last row"),
  keepRows: shaped(`all|${ROWS}`, 'rows such as 7,9-12, or all')
    .optional()
    .describe('Rows that are data, whatever they look like: 7,9-12 or all'),
  dropRows: shaped(ROWS, 'rows such as 7,9-12').optional().describe('Rows that are not data'),
  sideBySide: z
    .enum(['split', 'join'])
    .optional()
    .describe('Whether an empty column parts two tables: split or join'),
  sections: text.optional().describe('A column to add, for the heading above each row'),
  fill: text.optional().describe('Columns whose blanks repeat the value above, or none'),
  dates: shaped(perColumn('dmy|mdy|ymd'), 'dmy, mdy or ymd, or COLUMN=dmy')
    .optional()
    .describe('The order in dates: dmy, mdy or ymd, or COLUMN=dmy'),
  decimal: shaped(perColumn('point|comma'), 'point or comma, or COLUMN=comma')
    .optional()
    .describe('The decimal mark: point or comma, or COLUMN=comma'),
  negative: shaped(perColumn('cr|dr'), 'cr or dr, or COLUMN=cr')
    .optional()
    .describe('Which amounts are negative, of those marked CR and DR: cr or dr, or COLUMN=cr'),
  types: shaped(perColumn('text|number|date|date1904'), 'COLUMN=text, number, date or date1904')
    .optional()
    .describe('Types of columns: COLUMN=text, number, date or date1904; text alone is for all'),
  missing: text.optional().describe('More values that mean "no value", such as 9999,unknown'),
  encoding: text.optional().describe("A text file's encoding, such as windows-1250"),
  delimiter: shaped('tab|space|[^"\r\n]', 'one character, tab or space')
    .optional()
    .describe('What separates the values: one character, tab or space'),
  judge: z
    .enum(['model', 'none'])
    .optional()
    .describe('model: a local model decides the rows that are in doubt'),
});

export type LoadOptions = z.output<typeof loadOptions>;

/** Splits `sales.csv?dates=dmy&header-row=3`, the form that options take inside a source. */
export function splitSource(source: string): { path: string; options: LoadOptions } {
  const [, path, query] = /^(.+?)\?([a-zA-Z-]+=.*)$/s.exec(source) ?? [];
  if (path === undefined || query === undefined) return { path: source, options: {} };
  // Nothing is escaped, so that `P&L` and `% paid` can be written as they are.
  const entries = query.split(/&(?=[a-zA-Z-]+=)/).map((pair) => {
    const [key = '', ...value] = pair.split('=');
    return [key.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase()), value.join('=')];
  });
  const parsed = loadOptions.safeParse(Object.fromEntries(entries));
  if (parsed.success) return { path, options: parsed.data };
  const causes = parsed.error.issues.map((issue) => [...issue.path, issue.message].join(': '));
  const known = Object.keys(loadOptions.shape).map(optionName).join(', ');
  throw new AskbookError(
    'usage',
    `A file's options are wrong: ${causes.join('; ')}.`,
    `The options are ${known}.`,
  );
}

const optionName = (key: string) => key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

export function joinSource(path: string, options: LoadOptions): string {
  const pairs = Object.entries(options).map(([key, value]) => `${optionName(key)}=${value}`);
  return pairs.length > 0 ? `${path}?${pairs.join('&')}` : path;
}

/** An option as a message offers it: for `load`, and for a source. */
export const offer = (name: string, value: string) =>
  `--${name} ${/\s/.test(value) ? `"${value}"` : value} (in a source, FILE?${name}=${value})`;
