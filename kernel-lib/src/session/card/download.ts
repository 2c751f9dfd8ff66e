import { setImmediate } from 'node:timers/promises';
import { AskbookError, createAnswer, DelimitedWriter, formatCount } from '../../protocol/index.js';
import type { Answer, RunOptions, Table } from '../../protocol/index.js';
import { counted } from '../../semantic/index.js';
import { LARGEST_RESULT } from '../../warehouse/index.js';
import type { StoredInput } from '../operations/card.js';
import type { Workspace } from '../workspace.js';
import { withStored, type Reopened } from './stored-answer.js';

/** A sheet has 1,048,576 rows, one of which is the header. */
const MOST_ROWS = { csv: LARGEST_RESULT.rows, xlsx: 1_048_575 };
const MOST_CELLS = LARGEST_RESULT.cells;
/** A result that is no longer than this is read without being counted first. */
const SHORT = 20_000;
const BATCH = 5000;

type Format = keyof typeof MOST_ROWS;

export function downloadResult(
  workspace: Workspace,
  input: StoredInput & { readonly format: Format },
  run: RunOptions,
): Promise<Answer> {
  return withStored(workspace, input, run, async (reopened) => {
    const table = await wholeResult(reopened, input.format, run);
    const notices = table.columns.some(({ nativeType }) => /tz$|with time zone/i.test(nativeType))
      ? [`Times are in ${reopened.connection.project.calendar.timeZone}.`]
      : [];
    return sendFile(table, input.format, run, notices);
  });
}

export async function sendFile(
  table: Table,
  format: Format,
  run: RunOptions,
  notices: string[] = [],
): Promise<Answer> {
  run.onEvent?.({ kind: 'step', label: `Writing ${counted(table.rows.length, 'row')}` });
  const pieces =
    format === 'csv'
      ? csvPieces(table, notices)
      : (await import('./workbook.js')).workbookPieces(table);
  for await (const bytes of pieces) {
    run.onEvent?.({ kind: 'bytes', bytes });
    await setImmediate(undefined, { signal: run.signal });
  }
  return createAnswer({ text: `Downloaded ${counted(table.rows.length, 'row')}.`, notices });
}

async function wholeResult({ connection, sql }: Reopened, format: Format, run: RunOptions) {
  const { signal } = run;
  run.onEvent?.({ kind: 'step', label: 'Running the query' });
  const start = await connection.query(sql, { rowCap: SHORT, signal });
  if (!start.truncated) return start;

  const byCells = Math.floor(MOST_CELLS / start.columns.length);
  const rowCap = Math.min(MOST_ROWS[format], byCells);
  const count = `SELECT count(*) FROM (SELECT 1 FROM (\n${sql}\n) AS result LIMIT ${rowCap + 1}) AS counted`;
  const { rows } = await connection.query(count, { signal });
  const fits = Number(rows[0]?.[0]) <= rowCap;
  const table = fits ? await connection.query(sql, { rowCap, signal }) : start;
  if (!table.truncated) return table;

  const isSheet = format === 'xlsx' && rowCap < byCells;
  const limit =
    rowCap === byCells
      ? `a download holds at most ${formatCount(MOST_CELLS)} cells`
      : `that is all that ${isSheet ? 'an Excel sheet' : 'a download'} holds`;
  throw new AskbookError(
    'too-large',
    `The result has more than ${formatCount(rowCap)} rows, and ${limit}.`,
    `Filter it${isSheet ? ', or download it as CSV' : ', or select fewer columns'}.`,
  );
}

function* csvPieces({ columns, rows }: Table, notices: string[]): Generator<Uint8Array> {
  const writer = new DelimitedWriter(columns, ',');
  // Without the byte order mark, Excel reads UTF-8 as the local code page.
  yield Buffer.from(`\ufeff${writer.header()}`);
  for (let at = 0; at < rows.length; at += BATCH)
    yield Buffer.from(writer.lines(rows.slice(at, at + BATCH)));
  notices.push(...writer.notices());
}
