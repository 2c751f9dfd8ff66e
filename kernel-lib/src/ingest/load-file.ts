import type { AskbookError } from '../protocol/index.js';
import type { Draft } from './create-draft.js';
import { loadGrid } from './load-grid.js';
import { loadInOnePass } from './load-in-one-pass.js';
import { loadJson } from './load-json.js';
import { offer } from './options.js';
import { delimitedGrid, delimiterName } from './read/delimited.js';
import type { Grid } from './read/grid.js';
import { openFile, type OpenedFile } from './read/open-file.js';
import { readerProblem } from './read/reader-problem.js';
import { UTF8 } from './read/encoding.js';
import { openText, transcode, type TextFile } from './read/text-file.js';
import { readWorkbook } from './read/workbook.js';
import { emptyFile, unreadable } from './refusals.js';
import { Report, shown } from './report.js';
import { store } from './scratch.js';
import type { Load } from './scratch.js';
import { hasWildcards, pathLiteral } from './wildcards.js';

const WORKBOOK = /^(xl\w+|ods|ots|cfb|zip)$/;
const MARKUP_TABLE = /^\s*<[^]*<(table|workbook|office:document)\b/i;
const JSON_START = /^\s*(\[\s*[[{]|\{\s*")/;

interface FileTables {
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
  const start = await openText(load, file, true);
  // Many programs write a web page or XML, and call it .xls.
  if (MARKUP_TABLE.test(start.head)) return loadWorkbook(load, file);
  refuseOtherKinds(load, start);
  const isJson =
    JSON_START.test(start.head) ||
    (/\.(nd)?jsonl?$/i.test(load.file.path) && /^\s*[[{/`]/.test(start.head));
  const plain = isJson ? undefined : await loadPlain(load, start);
  if (plain) return { drafts: [plain], skipped: [] };
  const text = start.encoding === UTF8 ? await openText(load, file) : start;
  const drafts = await (isJson ? loadJson(load, text) : loadDelimited(load, text));
  if (drafts.length === 0) throw emptyFile(load);
  if (text.encoding !== UTF8) for (const { report } of drafts) report.notice(encodingNotice(text));
  return { drafts, skipped: [] };
}

/** A few letters cannot prove an encoding, so the reader is shown one word to check. */
function encodingNotice({ encoding, head }: TextFile): string {
  const said = `The text is read as ${encoding}`;
  if (/^utf/i.test(encoding)) return `${said}.`;
  const [word] = /\w{0,20}\P{ASCII}[\p{L}\d]{0,20}/u.exec(head) ?? [];
  return `${said}${word ? `, as in ${shown(word)}` : ''}. If that is wrong, name another, as in ${offer('encoding', 'windows-1250')}.`;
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

const isLarge = ({ size, start }: OpenedFile) => size > start.length;

const delimiterNote = ({ delimiter }: Grid) => `The delimiter is ${delimiterName(delimiter)}.`;

async function loadPlain(load: Load, file: TextFile): Promise<Draft | undefined> {
  if (!isLarge(file) || file.encoding !== UTF8) return undefined;
  const head = await delimitedGrid(load, file, true);
  const plain = await loadInOnePass(load, head, file.path);
  plain?.report.note(delimiterNote(head));
  return plain;
}

async function loadDelimited(load: Load, file: TextFile): Promise<Draft[]> {
  const grid = await delimitedGrid(load, file);
  const drafts = await loadGrid(load, grid);
  for (const { report } of drafts) report.note(delimiterNote(grid));
  return drafts;
}

async function loadWorkbook(load: Load, file: OpenedFile): Promise<FileTables> {
  const grids = await readWorkbook(load, file);
  const tables: FileTables = { drafts: [], skipped: [] };
  const failures: AskbookError[] = [];
  for (const grid of grids) {
    try {
      tables.drafts.push(...(await loadSheet(load, grid)));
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

async function loadSheet(load: Load, grid: Grid): Promise<Draft[]> {
  const file = await openFile(load, grid.path);
  if (isLarge(file) && grid.sheet?.merges.length === 0) {
    const path = await transcode(load, { ...file, encoding: UTF8, head: '' }, undefined, {
      onlyHead: true,
    });
    const plain = await loadInOnePass(load, { ...grid, path }, grid.path);
    if (plain) return [plain];
  }
  return loadGrid(load, grid);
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
