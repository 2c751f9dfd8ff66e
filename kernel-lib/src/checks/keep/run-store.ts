import { randomBytes } from 'node:crypto';
import { readdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { replaceFile, throwIfDiskFull } from '../../disk/index.js';
import { AskbookError, isNewer, parseJson, refuseNewer } from '../../protocol/index.js';
import type { CheckRun } from '../run.js';
import { forKeeping, isRun } from './kept-run.js';

const NEWEST_KEPT = 50;
const DAYS_KEPT = 400;
const RUN_FILE = /^\d{4}-\d\d-\d\d_\d{8}T\d{9}Z_[\da-f]+\.json$/;
const BASELINE_FILE = /^baseline_(.+)\.json$/;
/** In lower case, as two names that differ only in case are one file on some systems. */
export const BASELINE_NAME = /^(?!\d{4}-\d\d-\d\d)[a-z0-9][a-z0-9_.-]{0,63}$/;

/** The day comes first, so that a run for a past day does not pass for the latest. */
export function newRunId(day: string, startedAt: string): string {
  return `${day}_${startedAt.replace(/[-:.]/g, '')}_${randomBytes(4).toString('hex')}`;
}

function unreadNotice(id: string, stored: unknown): string {
  const why = isNewer(stored)
    ? 'a later release of Askbook kept it'
    : 'its file is damaged or cannot be opened';
  return `The last run of the checks, on ${id.slice(0, 10)}, is passed over, as ${why}.`;
}

/** The runs on one source. Each is a file of its own, so runs at once need no lock. */
export class RunStore {
  constructor(private readonly folder: string) {}

  async keep(run: CheckRun): Promise<void> {
    await this.#write(run.id, run);
    const ids = await this.ids();
    const dayOf = (at: number) => ids[at]?.slice(0, 10);
    const lastOfDays = ids.filter((_, at) => dayOf(at) !== dayOf(at - 1));
    const kept = new Set([run.id, ...ids.slice(0, NEWEST_KEPT), ...lastOfDays.slice(0, DAYS_KEPT)]);
    const old = ids.filter((id) => !kept.has(id));
    await Promise.allSettled(
      old.map(async (id) => {
        await this.#open(id);
        await rm(this.#path(id));
      }),
    );
  }

  async keepAs(name: string, run: CheckRun): Promise<void> {
    await this.#open(`baseline_${name}`);
    await this.#write(`baseline_${name}`, run);
  }

  /** Newest first. */
  async ids(): Promise<string[]> {
    const files = (await this.#files()).filter((file) => RUN_FILE.test(file));
    return files
      .map((file) => file.replace(/\.json$/, ''))
      .sort()
      .reverse();
  }

  /**
   * The newest runs that can be read, of those whose id passes the test. If the very newest is not
   * among them, a notice says so.
   */
  async newest(limit: number, test: (id: string) => boolean = () => true) {
    const runs: CheckRun[] = [];
    const notices: string[] = [];
    for (const id of (await this.ids()).filter(test)) {
      if (runs.length >= limit) break;
      const stored = await this.#read(id);
      if (isRun(stored)) runs.push(stored);
      else if (runs.length + notices.length === 0) notices.push(unreadNotice(id, stored));
    }
    return { runs, notices };
  }

  /** By its name, its id or its day. `current` is never its own baseline. */
  async baseline(wanted: string, current?: string): Promise<CheckRun> {
    const isWanted = (id: string) => id !== current && [id, id.slice(0, 10)].includes(wanted);
    const ids = await this.ids();
    for (const name of BASELINE_NAME.test(wanted) ? [`baseline_${wanted}`] : ids.filter(isWanted)) {
      const stored = await this.#open(name);
      if (isRun(stored)) return stored;
    }
    const names = (await this.#files()).flatMap((file) => BASELINE_FILE.exec(file)?.[1] ?? []);
    const days = ids.filter((id) => id !== current).map((id) => id.slice(0, 10));
    const known = [...names, ...[...new Set(days)].slice(0, 10)].filter((one) => one !== wanted);
    throw new AskbookError(
      'usage',
      `No run of the checks on this data is kept as ${wanted}.`,
      known.length > 0
        ? `Use one of: ${known.join(', ')}.`
        : 'Keep one with `askbook check --save-as NAME`.',
    );
  }

  #files(): Promise<string[]> {
    return readdir(this.folder).catch(() => []);
  }

  #path(name: string): string {
    return join(this.folder, `${name}.json`);
  }

  #read(name: string): Promise<unknown> {
    return readFile(this.#path(name), 'utf8').then(parseJson, () => undefined);
  }

  /** Throws for a later release's run, which is neither to be used, replaced nor removed. */
  async #open(name: string): Promise<unknown> {
    const stored = await this.#read(name);
    refuseNewer(stored, this.#path(name));
    return stored;
  }

  async #write(name: string, run: CheckRun): Promise<void> {
    try {
      await replaceFile(this.#path(name), JSON.stringify(forKeeping(run)));
    } catch (cause) {
      throwIfDiskFull(cause, `this run in ${this.folder}`, 'ASKBOOK_CHECK_RUNS');
      throw new AskbookError(
        'setup-failed',
        `The run cannot be kept in ${this.folder} (${(cause as NodeJS.ErrnoException).code ?? 'error'}).`,
        'Set ASKBOOK_CHECK_RUNS to a folder that you can write to.',
        { cause },
      );
    }
  }
}
