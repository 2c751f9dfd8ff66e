import {
  AskbookError,
  expressionOf,
  quoteName,
  quoteText,
  selectParts,
  spell,
} from '../../protocol/index.js';
import type { SelectParts } from '../../protocol/index.js';
import type { OperationRun } from '../operation.js';
import type { MarkInput } from '../operations/card.js';
import { sql as sqlOperation } from '../operations/sql.js';
import type { Workspace } from '../workspace.js';
import { changedNotices, filterOffer, markName, narrowings, type Drill } from './mark.js';
import type { Reopened } from './stored-answer.js';

const PICKS_A_VALUE = /\b(min|max|any_value|first|last|mode|arg_?m\w+|\w+_agg|count|sum|avg)\s*\(/i;

/** SQL has no meanings to break down by. Its result can be filtered, and a plain GROUP BY undone. */
export function sqlDrills(
  workspace: Workspace,
  reopened: Reopened,
  mark: MarkInput,
  run: OperationRun,
): Drill[] {
  const answer = (sql: string) => sqlOperation.handle(workspace, { sql }, run);
  if (testsOf(mark, quoteName).length === 0) return [];
  const filters = narrowings(mark).map((part, at): Drill => {
    const where = testsOf(part, quoteName).join('\n  AND ');
    return {
      offer: filterOffer(part, at),
      take: () => answer(`SELECT *\nFROM (\n${reopened.sql}\n) AS result\nWHERE ${where}`),
    };
  });
  const parts = selectParts(reopened.sql);
  if (!parts?.groupBy || mark.bin || mark.except) return filters;
  const name = markName(mark);
  const rows: Drill = {
    offer: { id: 'rows', kind: 'rows', label: 'Show its rows', crumb: `Rows of ${name}` },
    async take() {
      const { source, notices } = await groupOf(parts, reopened, mark, run.signal);
      const listed = await answer(`SELECT *\n${source}`);
      const which = `These are all the rows of the group ${name}. A FILTER, CASE or DISTINCT in ${mark.measure} may count only some of them.`;
      const selective = parts.items.some((item) =>
        /\b(filter|case|distinct|if|\w+_?if)\b/i.test(spell(item)),
      );
      return { ...listed, notices: [...notices, ...(selective ? [which] : []), ...listed.notices] };
    },
  };
  // A window looks beyond its own group.
  return parts.items.some((item) => /\b(over|select)\b/i.test(spell(item)))
    ? filters
    : [...filters, rows];
}

/** FROM and WHERE for the mark's rows, once they are seen to make up exactly one group. */
async function groupOf(
  { items, from, where, groupBy = '' }: SelectParts,
  { connection }: Reopened,
  mark: MarkInput,
  signal: AbortSignal | undefined,
) {
  const select = `SELECT ${items.map(spell).join(', ')}`;
  const grouped = (source: string) => `${select}\n${source}\nGROUP BY ${groupBy}`;
  const { columns } = await connection.query(`${grouped(`FROM ${from}`)}\nLIMIT 0`, { signal });
  const place = (name: string) => columns.findIndex((column) => column.name === name);
  const expression = (name: string) => {
    const text = spell(expressionOf(items[place(name)] ?? [], name));
    return /^[\w."]+$/.test(text) ? text : `(${text})`;
  };
  // A label such as max(day) describes the group, and is no test of its rows.
  const keys = mark.keys.filter(({ column }) => !PICKS_A_VALUE.test(expression(column)));
  const tests = [...(where ? [`(${where})`] : []), ...testsOf({ ...mark, keys }, expression)];
  const source = `FROM ${from}\nWHERE ${tests.join('\n  AND ')}`;
  const { rows } = await connection.query(grouped(source), { signal, rowCap: 2 });
  const [row, ...others] = rows;
  if (!row || others.length > 0) {
    const cause = `${markName(mark)} is not exactly one group of this query, so its rows cannot be told.`;
    throw new AskbookError('usage', cause, 'Use Edit as SQL to list them.');
  }
  return { source, notices: changedNotices(mark, row[place(mark.measure)]) };
}

function testsOf({ keys, except, bin }: MarkInput, sqlOf: (column: string) => string): string[] {
  return [
    ...keys.map(
      ({ column, cell }) => `${sqlOf(column)} ${cell === null ? 'IS NULL' : `= ${literal(cell)}`}`,
    ),
    ...(except?.cells.map((cell) => `${sqlOf(except.column)} IS DISTINCT FROM ${literal(cell)}`) ??
      []),
    ...(bin ? [`${sqlOf(bin.column)} >= ${bin.from}`, `${sqlOf(bin.column)} < ${bin.before}`] : []),
  ];
}

/** Quoted, a value takes the type of its column, so that 0.1 finds a single-precision 0.1. */
function literal(cell: string | number | boolean | null): string {
  const bare = cell === null || typeof cell === 'boolean' || Number.isSafeInteger(cell);
  return bare ? String(cell).toUpperCase() : quoteText(String(cell));
}
