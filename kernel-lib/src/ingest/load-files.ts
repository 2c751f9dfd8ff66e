import { randomUUID } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import type { DuckDBConnection } from '@duckdb/node-api';
import { throwIfDiskFull } from '../disk/index.js';
import { AskbookError } from '../protocol/index.js';
import type { RunOptions } from '../protocol/index.js';
import type { Draft } from './create-draft.js';
import type { DataFile } from './data-files.js';
import type { RowJudge } from './layout/judge.js';
import { loadFile } from './load-file.js';
import { columnsOf, publish, type IngestedTable, type NamedDraft } from './publish.js';
import { readerProblem } from './read/reader-problem.js';
import type { Load } from './scratch.js';
import { checkNamedColumns } from './types/check-named-columns.js';

export interface LoadFilesOptions extends RunOptions {
  /** Called only if a row is in doubt and a file's options ask for a model. */
  readonly openJudge?: () => Promise<RowJudge | undefined>;
}

/** Makes tables of the files, on a connection that runs nobody else's SQL. */
export async function loadFiles(
  connection: DuckDBConnection,
  files: readonly DataFile[],
  { signal, onEvent, openJudge }: LoadFilesOptions = {},
): Promise<{ tables: IngestedTable[]; skipped: string[] }> {
  const named = new Map<string, NamedDraft[]>();
  const skipped: string[] = [];
  const failures: AskbookError[] = [];
  const drops: string[] = [];
  const draftName = (kind: string) => {
    const name = `memory.main."${randomUUID()}"`;
    drops.push(`DROP ${kind} IF EXISTS ${name}`);
    return name;
  };
  await connection.run('SET enable_progress_bar = true; SET enable_progress_bar_print = false');
  for (const file of files) {
    signal?.throwIfAborted();
    const folder = await mkdtemp(join(tmpdir(), 'askbook-load-'));
    const label = basename(file.path);
    let copies = 0;
    const load: Load = {
      ...{ connection, file, signal, openJudge, draftName },
      temporaryFile: () => join(folder, String((copies += 1))),
      progress: (detail) =>
        onEvent?.({ kind: 'step', label: 'Loading', detail: `${label}: ${detail}` }),
    };
    load.progress('opening');
    let drafts: NamedDraft[] = [];
    try {
      const found = await loadFile(load);
      skipped.push(...found.skipped);
      drafts = await withNames(load, found.drafts, found.skipped.length);
    } catch (error) {
      signal?.throwIfAborted();
      // Skipping the file would leave a table without some of its rows.
      throwIfDiskFull(error, `a working copy of ${label} in ${tmpdir()}`, 'TMPDIR');
      const failure = readerProblem(load, error);
      if (!file.inFolder) throw failure;
      failures.push(failure);
      skipped.push(`Skipped ${label}. ${failure.message}`);
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
    for (const draft of drafts) add(named, draft);
  }
  if (named.size === 0 && failures[0]) throw failures[0];
  const tables: IngestedTable[] = [];
  for (const drafts of named.values()) tables.push(await publish(connection, drafts));
  for (const drop of drops) await connection.run(drop);
  return { tables, skipped };
}

/** A table is named after its file, and after its sheet where the file has several. */
async function withNames(
  load: Load,
  drafts: readonly Draft[],
  skipped: number,
): Promise<NamedDraft[]> {
  const { file } = load;
  const described = [];
  for (const draft of drafts)
    described.push({ ...draft, file, columns: await columnsOf(load.connection, draft.relation) });
  // A sheet of notes beside the only sheet of figures must not rename it.
  const ofFigures = described.filter(({ columns }) =>
    columns.some(({ type }) => type !== 'VARCHAR'),
  );
  const main = new Set((ofFigures.length > 0 ? ofFigures : described).map(({ sheet }) => sheet));
  const named = described.map((draft) => {
    const isOnly = main.size + skipped === 1 && main.has(draft.sheet);
    const parts = [file.name, isOnly ? undefined : draft.sheet?.trim(), draft.part];
    return { ...draft, name: parts.filter((part) => part !== undefined).join('_') };
  });
  checkNamedColumns(
    load,
    named.flatMap(({ columns }) => columns.map(({ name }) => name)),
  );
  return named;
}

function add(named: Map<string, NamedDraft[]>, draft: NamedDraft): void {
  const key = draft.name.toLowerCase();
  const namesakes = named.get(key) ?? [];
  const [earlier] = namesakes;
  if (earlier && !(earlier.file.options.table && draft.file.options.table)) {
    throw new AskbookError(
      'bad-source',
      `${earlier.file.path} and ${draft.file.path} would both be the table ${draft.name}.`,
      'Rename one of them, or name its table with FILE?table=NAME.',
    );
  }
  named.set(key, [...namesakes, draft]);
}
