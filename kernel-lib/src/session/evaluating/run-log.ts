import { randomUUID } from 'node:crypto';
import { existsSync, statSync } from 'node:fs';
import { appendFile, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { throwIfDiskFull } from '../../disk/index.js';
import { jsonLines, readRun, type RunEntry, type RunHeader } from '../../evals/index.js';
import { AskbookError } from '../../protocol/index.js';
import { checksumOf } from './tape.js';
import { writeWhole } from './write-whole.js';

interface Keeping {
  /** The file that was asked for. Without one, the run is kept in `folder` only until it ends. */
  readonly record: string | undefined;
  readonly folder: string;
  /** Tells this data from other data that has the same questions. */
  readonly data: unknown;
  readonly resume: boolean;
}

const kindOf = (header: RunHeader) => checksumOf([header.label, header.generate, header.questions]);

/** A run's file, which grows by a line for each question so that a kill loses one at most. */
export class RunLog {
  private constructor(
    readonly header: RunHeader,
    readonly entries: RunEntry[],
    private readonly file: string,
    private readonly isKept: boolean,
  ) {}

  static async open(fresh: RunHeader, { record, folder, data, resume }: Keeping): Promise<RunLog> {
    const prefix = checksumOf([kindOf(fresh), data]);
    const file =
      record ??
      (resume ? await latest(folder, prefix) : undefined) ??
      join(folder, `${prefix}-${randomUUID()}.jsonl`);
    if (existsSync(file) && !resume)
      throw new AskbookError('usage', `${file} exists.`, 'Add --resume, or choose another name.');
    const { header, entries } = existsSync(file)
      ? await readRun(file)
      : { header: fresh, entries: [] };
    if (kindOf(header) !== kindOf(fresh)) {
      const cause = `${file} is a run of other questions, golds or options, or of another model.`;
      throw new AskbookError('usage', cause, 'Give those that it began with, or record afresh.');
    }
    // Written whole, to be rid of a line that was cut short.
    await writeWhole(file, jsonLines([header, ...entries]));
    return new RunLog(header, [...entries], file, record !== undefined);
  }

  async add(entry: RunEntry): Promise<void> {
    await appendFile(this.file, jsonLines([entry])).catch((error: unknown) => {
      throwIfDiskFull(error, `${this.file}, from which --resume goes on`);
      throw error;
    });
    this.entries.push(entry);
  }

  async end(isWhole: boolean): Promise<void> {
    if (!this.isKept && (isWhole || this.entries.length === 0))
      await rm(this.file, { force: true });
  }
}

async function latest(folder: string, prefix: string): Promise<string | undefined> {
  const names = await readdir(folder).catch(() => []);
  return names
    .filter((name) => name.startsWith(prefix) && name.endsWith('.jsonl'))
    .map((name) => join(folder, name))
    .sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs)[0];
}
