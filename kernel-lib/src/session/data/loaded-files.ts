import { existsSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import pLimit from 'p-limit';
import { joinSource, loadFiles } from '../../ingest/index.js';
import type { DataFile, IngestedTable, LoadFilesOptions } from '../../ingest/index.js';
import { AskbookError } from '../../protocol/index.js';
import { openDuckDb, type CombinedWarehouse, type LocalWarehouse } from '../../warehouse/index.js';
import type { DuckDbOptions } from '../../warehouse/index.js';
import type { FoundSources } from './find-sources.js';

export interface Loading {
  readonly tables: readonly IngestedTable[];
  /** What was passed over or replaced. */
  readonly notices: readonly string[];
}

function stampOf({ path }: Pick<DataFile, 'path'>): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  return [stats?.size, stats?.mtimeMs, stats?.ino].join();
}

/** A database's latest changes may be in its log alone. */
const stampOfDatabases = (paths: readonly string[]) =>
  paths.flatMap((path) => [stampOf({ path }), stampOf({ path: `${path}.wal` })]).join('\n');

/** The files behind a connection's local tables. Whatever fails to load changes nothing. */
export class LoadedFiles {
  /** Counts the changes to the tables. */
  revision = 0;
  /** The sources that were loaded after connecting. */
  readonly added = new Set<string>();
  #local: LocalWarehouse | undefined;
  #tables: readonly IngestedTable[] = [];
  #databases: readonly string[] = [];
  #databaseStamp = '';
  #labels: readonly string[] = [];
  readonly #stamps = new WeakMap<DataFile, string>();
  /** For a changed file that could not be loaded again, why. */
  readonly #stale = new Map<DataFile, string>();
  #news: string[] = [];
  readonly #inTurn = pLimit(1);

  constructor(
    private readonly warehouse: CombinedWarehouse,
    private readonly engine: Pick<DuckDbOptions, 'timeZone' | 'servesRoles'>,
  ) {}

  get tables(): readonly IngestedTable[] {
    return this.#tables;
  }

  /** The same in any process that has read the same, unchanged files in the same way. */
  get stamp(): string {
    const files = this.#tables.flatMap(({ sources }) => sources);
    const stamped = files.map((file) => [file, this.#stamps.get(file)]);
    return JSON.stringify([this.#databases, this.#databaseStamp, stamped, this.engine.timeZone]);
  }

  /** Returns what is worth saying about how the files were read. */
  async open(found: FoundSources, run: LoadFilesOptions): Promise<string[]> {
    const { tables, notices } = await this.#inTurn(() => this.#reopen(found, run));
    const read = tables.flatMap(({ name, notices }) => notices.map((text) => `${name}: ${text}`));
    return (this.#news = [...notices, ...read]);
  }

  async add(found: FoundSources, run: LoadFilesOptions): Promise<Loading> {
    const loading = await this.#inTurn(() => this.#reopen(found, run));
    for (const { path, options } of found.absolute) this.added.add(joinSource(path, options));
    return loading;
  }

  /** Makes sure that there is a local database, for results that a server may not be sent. */
  async ensureLocal(): Promise<void> {
    if (!this.#local) await this.#inTurn(() => this.#reopen({}, {}));
  }

  /** Loads again each file that has changed since it was read. */
  refresh(run: LoadFilesOptions): Promise<void> {
    return this.#inTurn(async () => {
      await this.#refreshDatabases(run);
      for (const file of new Set(this.#tables.flatMap(({ sources }) => sources))) {
        const stamp = stampOf(file);
        if (stamp !== this.#stamps.get(file)) await this.#reload(file, stamp, run);
        const stale = this.#stale.get(file);
        if (stale) this.#news.push(stale);
      }
    });
  }

  /** What no answer has said yet. */
  takeNews(): string[] {
    const news = this.#news;
    this.#news = [];
    return news;
  }

  /** DuckDB would go on reading a file that has been replaced, or the pages that it has cached. */
  async #refreshDatabases(run: LoadFilesOptions): Promise<void> {
    if (stampOfDatabases(this.#databases) === this.#databaseStamp) return;
    const gone = this.#databases.find((path) => !existsSync(path));
    if (gone === undefined) await this.#reopen({}, run);
    else this.#news.push(`${basename(gone)} has gone, and its tables are as they were before.`);
  }

  async #reload(file: DataFile, stamp: string, run: LoadFilesOptions): Promise<void> {
    const outdated = this.#tables.filter(({ sources }) => sources.includes(file));
    const files = [...new Set(outdated.flatMap(({ sources }) => sources))];
    try {
      const { tables, notices } = await this.#reopen({ files }, run, outdated);
      const read = tables.flatMap(({ name, notices }) => notices.map((text) => `${name}: ${text}`));
      this.#news.push(
        `${basename(file.path)} has changed, so it was loaded again.`,
        ...notices,
        ...read,
      );
      this.#stale.delete(file);
    } catch (error) {
      if (run.signal?.aborted || !(error instanceof AskbookError)) throw error;
      const names = outdated.map(({ name }) => name).join(', ');
      this.#stamps.set(file, stamp);
      this.#stale.set(
        file,
        `${basename(file.path)} has changed or gone, and ${names} is as it was before. ${error.message}`,
      );
    }
  }

  async #reopen(
    found: Partial<FoundSources>,
    run: LoadFilesOptions,
    outdated: readonly IngestedTable[] = [],
  ): Promise<Loading> {
    const { files = [] } = found;
    const stamps = files.map(stampOf);
    const databases = [...new Set([...this.#databases, ...(found.databases ?? [])])];
    const databaseStamp = stampOfDatabases(databases);
    const labels = [...new Set([...this.#labels, ...(found.labels ?? [])])];
    const earlier = this.#tables.filter((table) => !outdated.includes(table));
    const notices: string[] = [];
    let tables: readonly IngestedTable[] = [];
    let kept = earlier;
    const local = await openDuckDb({
      ...this.engine,
      signal: run.signal,
      label: labels.join(', ') || 'an empty DuckDB database',
      databases,
      load: async (scratch) => {
        const loaded = files.length > 0 ? await loadFiles(scratch, files, run) : undefined;
        notices.push(...(loaded?.skipped ?? []));
        tables = loaded?.tables ?? [];
        const names = new Set(tables.map(({ name }) => name.toLowerCase()));
        kept = earlier.filter(({ name }) => !names.has(name.toLowerCase()));
        await this.#local?.copyTables(kept, scratch);
        return [...kept, ...tables];
      },
    });
    await this.warehouse.replaceLocal(local).catch(async (error: unknown) => {
      await local.close();
      throw error;
    });
    for (const { name, files: paths } of earlier.filter((table) => !kept.includes(table)))
      notices.push(
        `This replaces the table ${name} that was loaded from ${paths.map((path) => basename(path)).join(', ')}.`,
      );
    for (const [at, file] of files.entries()) this.#stamps.set(file, stamps[at] ?? '');
    [this.#local, this.#tables, this.#databases, this.#labels] = [
      local,
      [...kept, ...tables],
      databases,
      labels,
    ];
    this.#databaseStamp = databaseStamp;
    this.revision += 1;
    return { tables, notices };
  }
}
