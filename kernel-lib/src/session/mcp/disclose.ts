import { loadPatterns, type Span } from '../../egress/index.js';
import { createAnswer, type Answer, type Cell, type Table } from '../../protocol/index.js';
import { counted } from '../../semantic/index.js';
import { ranQueries } from '../tracing/ran-queries.js';
import type { Workspace } from '../workspace.js';
import { Exposure } from './exposure.js';
import { requireMcp } from './mcp-setting.js';
import { publicListing } from './public-listing.js';
import { failedOnRow, faultWords, ROW_ERROR } from './safe-words.js';
import { Scrubber, WITHHELD } from './scrubber.js';

const MOST = { columns: 30, listed: 1000, items: 30, cell: 200, text: 2000, sql: 20_000 };

/** The answer as a model may read it. It is built anew, so only the fields named here get out. */
export async function disclose(workspace: Workspace, whole: Answer, span: Span): Promise<Answer> {
  const { status, code, trust, model } = whole;
  const fixed = faultWords(whole);
  const connection = await workspace.openConnection();
  if (!connection || code === 'egress-refused' || (fixed && code !== 'not-approved'))
    return createAnswer({ status, code, text: fixed ?? whole.text });

  const knowledge = await (await workspace.subject({}, false)).knowledge();
  const answer = publicListing(span.name, whole, knowledge.catalog);
  const exposure = new Exposure(knowledge, ranQueries(span));
  const steps = answer.steps ?? [];
  const shownSql = [answer.sql, ...steps.flatMap(({ sql, workings = [] }) => [sql, ...workings])];
  const shown = exposure.ran.filter(({ query }) => shownSql.includes(query.displaySql));
  const written = [...shown.map(({ query }) => query.writtenSql), answer.withheldSql ?? ''];
  const { personal, harmless } = exposure.values();
  const scrubber = new Scrubber({
    personal: [...personal, ...written.flatMap((sql) => exposure.literalsIn(sql))],
    harmless,
    typed: Object.values(span.input ?? {}).join('\n'),
    findPatterns: await loadPatterns(),
  });
  const words = (text: string) => scrubber.text(text, MOST.text);
  const sqlText = (sql: string) => scrubber.text(sql, MOST.sql);

  const hidden = shown.flatMap(({ query, table }) =>
    table ? table.columns.filter((_, at) => exposure.columnsOf(query, table)[at]) : [],
  );
  const isPersonal = hidden.length > 0;
  // Figures and dates are reworded past recognition, so all that is written from them goes.
  const hidesFigures = hidden.some(({ type }) => type !== 'text');
  const own = shown.find(({ table }) => table?.rows === answer.rows);
  const isUntraced = answer.sql !== null && shown.length === 0;
  const withheld = own?.table
    ? exposure.columnsOf(own.query, own.table)
    : answer.columns.map(() => isPersonal || isUntraced);
  const isListing = answer.sql === null && exposure.ran.every(({ step }) => step !== 'execute');
  const mostRows = isListing ? MOST.listed : await requireMcp(workspace);
  const table = capped(answer, mostRows, (cell, at) => {
    if (withheld[at]) return WITHHELD;
    if (cell === null || !/text|other/.test(answer.columns[at]?.type ?? '')) return cell;
    const text = typeof cell === 'string' ? cell : JSON.stringify(cell);
    return scrubber.cell(text, isListing ? MOST.text : MOST.cell);
  });

  const quotesRow = await failedOnRow(exposure, connection.warehouse);
  const isPlain = isPersonal || isUntraced;
  const isSafe = (notice: string) =>
    (answer.routineNotices?.includes(notice) ?? false) ||
    !((hidesFigures && /\d/.test(notice)) || (quotesRow && /error|fail|["']/i.test(notice)));
  const notices = answer.notices.filter(isSafe);
  const names = table.columns.filter((_, at) => withheld[at]).map(({ name }) => name);
  const plain =
    status === 'answered'
      ? `${counted(answer.rows.length, 'row')}.`
      : `Not answered. The reason is withheld, because it may quote personal data.`;
  return createAnswer({
    ...{ status, code, trust, model, ...table },
    text:
      fixed ??
      (quotesRow && status !== 'answered' ? ROW_ERROR : isPlain ? plain : words(answer.text)),
    sql: answer.sql && sqlText(answer.sql),
    withheldSql: answer.withheldSql && sqlText(answer.withheldSql),
    notices: [
      ...notices.slice(0, MOST.items).map(words),
      ...(notices.length < answer.notices.length
        ? ['A notice is withheld: it may quote personal data.']
        : []),
      ...(names.length > 0
        ? [
            `Withheld, because they may hold personal data: ${names.join(', ')}. Name other columns one by one to see them.`,
          ]
        : []),
      ...cutNotices(answer, table),
    ],
    choices: answer.choices?.slice(0, MOST.items).map(words),
    reading: answer.reading?.map(({ label, value }) => ({ label, value: words(value) })),
    inferred: answer.inferred,
    links: answer.links,
    figures: isPlain ? undefined : answer.figures,
    steps: answer.steps?.slice(0, MOST.items).map(({ label, sql, rowCount }, at) => ({
      ...{ columns: [], rows: [], truncated: false, rowCount },
      label: hidesFigures ? `Step ${at + 1}` : words(label),
      sql: sql && sqlText(sql),
    })),
  });
}

function capped(table: Table, mostRows: number, show: (cell: Cell, at: number) => Cell): Table {
  return {
    columns: table.columns.slice(0, MOST.columns),
    rows: table.rows.slice(0, mostRows).map((row) => row.slice(0, MOST.columns).map(show)),
    truncated: table.truncated || table.rows.length > mostRows,
  };
}

function cutNotices(whole: Table, { rows, columns }: Table): string[] {
  const all = `${whole.truncated ? 'more than ' : ''}${counted(whole.rows.length, 'row')}`;
  return [
    ...(rows.length < whole.rows.length
      ? [
          `These are only the first ${rows.length} of ${all}. Do not add them up: ask for the total, or filter.`,
        ]
      : []),
    ...(columns.length < whole.columns.length
      ? [`These are only the first ${columns.length} of ${whole.columns.length} columns.`]
      : []),
  ];
}
