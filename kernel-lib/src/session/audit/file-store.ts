import { mkdir, open, type FileHandle } from 'node:fs/promises';
import { join } from 'node:path';
import type { AuditFilter, AuditRecord, AuditStore, Found } from './record.js';

/** A folder with one file of JSON lines for each day in UTC. Any number of processes may append. */
export class FileStore implements AuditStore {
  constructor(private readonly folder: string) {}

  async check(): Promise<void> {
    await (await this.#open(new Date().toISOString())).close();
  }

  async append(records: readonly AuditRecord[], durably: boolean): Promise<void> {
    for (const day of new Set(records.map(({ time }) => time.slice(0, 10)))) {
      const lines = records
        .filter(({ time }) => time.startsWith(day))
        .map((it) => JSON.stringify(it));
      // One write is never mixed with another's. The first newline ends a line that a kill cut short.
      const bytes = Buffer.from(`\n${lines.join('\n')}\n`);
      const file = await this.#open(day);
      try {
        const { bytesWritten } = await file.write(bytes);
        if (bytesWritten < bytes.length) throw new Error('no space left on device');
        if (durably) await file.datasync();
      } finally {
        await file.close();
      }
    }
  }

  async find(filter: AuditFilter, signal?: AbortSignal): Promise<Found> {
    return (await import('./search-files.js')).searchFiles(this.folder, filter, signal);
  }

  close(): Promise<void> {
    return Promise.resolve();
  }

  /** Opened for each write, so that a file may be moved away while a server runs. */
  #open(time: string): Promise<FileHandle> {
    const append = () => open(join(this.folder, `${time.slice(0, 10)}.jsonl`), 'a', 0o600);
    return append().catch(async () => {
      await mkdir(this.folder, { recursive: true, mode: 0o700 });
      return append();
    });
  }
}
