import type { AskbookError } from '../protocol/index.js';
import { loadGrid } from './load-grid.js';
import { loadInOnePass } from './load-in-one-pass.js';
import { loadJson } from './load-json.js';
import { offer } from './options.js';
import { delimitedGrid, delimiterName } from './read/delimited.js';
import { emptyFile, openFile, type OpenedFile } from './read/open-file.js';
import { readerProblem } from './read/reader-problem.js';
import { openText, UTF8, type TextFile } from './read/text-file.js';
import { readWorkbook } from './read/workbook.js';
import { hasWildcards, pathLiteral, Report, shown, store, unreadable } from './scratch.js';
import type { Draft, Load } from './scratch.js';

const WORKBOOK = /^(xl\w+|ods|ots|cfb|zip)$/;
const MARKUP_TABLE = /^\s*<[^]*<(table|workbook|office:document)\b/i;
const JSON_START = /^\s*(\[\s*[[{]|\{\s*")/;

export interface FileTables {
  readonly drafts: Draft[];
  /** Why each sheet that could not be read was passed over. */
  readonly skipped: string[];
}

/** Reads a file as what its bytes are, whatever its extension says. */
export async function loadFile(load: Load): Promise<FileTables> {
  const file = await openFile(load);
  if (file.kind === 'parquet' || (/\.parquet$/i.test(load.file.path) && file.start.includes(0)))
    return { drafts: [await loadParquet(load, file)], skipped: [] };
  const isZip = file.start.toString('latin1', 0, 4) === 'PK\x03\x04';
  if (isZip || WORKBOOK.test(file.kind ?? '')) return loadWorkbook(load, file);
  const text = await openText(load, file);
  // Many programs write a web page or XML, and call it .xls.
  if (MARKUP_TABLE.test(text.head)) return loadWorkbook(load, file);
  refuseOtherKinds(load, text);
  const isJson =
    JSON_START.test(text.head) ||
    (/\.(nd)?jsonl?$/i.test(load.file.path) && /^\s*[[{/`]/.test(text.head));
  const drafts = await (isJson ? loadJson(load, text) : loadDelimited(load, text));
  if (drafts.length === 0) throw emptyFile(load);
  if (text.encoding !== UTF8)
    for (const { report } of drafts) report.notice(`The text is read as ${text.encoding}.`);
  return { drafts, skipped: [] };
}

function refuseOtherKinds(load: Load, { head, kind }: TextFile): void {
  const controls = head.slice(0, 4096).replace(/[^\p{Cc}\uFFFD]|[\t\r\n]/gu, '').length;
  const isBinary = controls > 8 && controls > Math.min(head.length, 4096) / 20;
  if (!isBinary && kind !== 'pdf' && !/^\s*<[!?a-z]/i.test(head)) return;
  const isMarkup = !isBinary && kind !== 'pdf';
  const what = isMarkup
    ? 'a web page or XML without a table'
    : kind
      ? `a ${kind} file`
      : 'not text';
  const remedy = `Give a CSV, TSV, Excel, ODS, Parquet or JSON file. For UTF-16 text, say ${offer('encoding', 'utf-16')}.`;
  throw unreadable(load, `it is ${what}`, remedy);
}

async function loadDelimited(load: Load, file: TextFile): Promise<Draft[]> {
  const isLarge = file.size > file.start.length && file.encoding === UTF8;
  const head = isLarge ? await delimitedGrid(load, file, true) : undefined;
  const plain = head && (await loadInOnePass(load, head, file.path));
  const grid = plain ? head : await delimitedGrid(load, file);
  const drafts = plain ? [plain] : await loadGrid(load, grid);
  for (const { report } of drafts)
    report.note(`The delimiter is ${delimiterName(grid.delimiter)}.`);
  return drafts;
}

async function loadWorkbook(load: Load, file: OpenedFile): Promise<FileTables> {
  const grids = await readWorkbook(load, file);
  const tables: FileTables = { drafts: [], skipped: [] };
  const failures: AskbookError[] = [];
  for (const grid of grids) {
    try {
      tables.drafts.push(...(await loadGrid(load, grid)));
    } catch (error) {
      load.signal?.throwIfAborted();
      const failure = readerProblem(load, error);
      failures.push(failure);
      tables.skipped.push(`Skipped the sheet ${shown(grid.sheet?.name ?? '')}. ${failure.message}`);
    }
  }
  // A stack that lacked a sheet would give wrong sums.
  const [failure] = failures;
  if (failure && load.file.options.table !== undefined) throw failure;
  if (tables.drafts.length === 0) throw failure ?? emptyFile(load);
  return tables;
}

async function loadParquet(load: Load, { path }: OpenedFile): Promise<Draft> {
  const query = `FROM read_parquet(${pathLiteral(path)}, hive_partitioning = false)`;
  const report = new Report();
  // A pattern needs its folder listed, which a locked-down query may not do.
  if (path !== load.file.path || hasWildcards(path))
    return { relation: await store(load, query, 'reading'), report };
  const relation = load.draftName('VIEW');
  await load.connection.run(`CREATE VIEW ${relation} AS ${query}`);
  report.note('The file is queried in place.');
  return { relation, inPlace: true, report };
}
