import { readFile, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { z } from 'zod';
import { replaceFile, withFileLock } from '../../disk/index.js';
import { AskbookError } from '../../protocol/index.js';
import { readYaml } from '../../semantic/index.js';
import { applyEdit, openDocument, textOf } from './list-document.js';
import type { ListDocument, ListEdit, ListFormat } from './list-document.js';

const VERSION = 1;

interface Contents<Entry> {
  readonly stamp: string;
  readonly entries: readonly Entry[];
  /** Kept from the last write, so that a run of writes parses the file once. */
  readonly document?: ListDocument;
}

/** A versioned YAML file with one list, which people and several processes may all edit. */
export class ListFile<Entry extends object> {
  #contents: Contents<Entry> = { stamp: '', entries: [] };

  constructor(
    readonly path: string,
    private readonly format: ListFormat & { readonly entry: z.ZodType<Entry> },
  ) {}

  /** The same array for as long as the file stays the same. */
  async entries(): Promise<readonly Entry[]> {
    const stamp = await this.#stamp();
    if (stamp !== this.#contents.stamp)
      this.#contents = { stamp, entries: stamp === '' ? [] : await this.#read() };
    return this.#contents.entries;
  }

  /** Throws `AskbookError` for a file that cannot be understood, and else the system's error. */
  async edit(decide: (entries: readonly Entry[]) => Promise<ListEdit<Entry> | undefined>) {
    await withFileLock(this.path, async () => {
      const entries = await this.entries();
      const edit = await decide(entries);
      if (!edit) return;
      const document = await applyEdit(this.#contents.document ?? (await this.#open()), edit);
      await replaceFile(this.path, textOf(document));
      const edited = entries.toSpliced(
        edit.at,
        Number(edit.replaces),
        ...(edit.entry ? [edit.entry] : []),
      );
      this.#contents = { stamp: await this.#stamp(), entries: edited, document };
    });
  }

  async #stamp(): Promise<string> {
    const stats = await stat(this.path, { bigint: true }).catch((error: unknown) => {
      if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
      throw error;
    });
    return stats ? [stats.ino, stats.mtimeNs, stats.ctimeNs, stats.size].join() : '';
  }

  async #open() {
    const text = this.#contents.stamp === '' ? '' : await readFile(this.path, 'utf8');
    return openDocument(text, this.format, VERSION);
  }

  async #read(): Promise<Entry[]> {
    const { key, entry } = this.format;
    const version = z.literal(VERSION).default(VERSION);
    const schema = z.strictObject({ version, [key]: z.array(entry).default([]) });
    try {
      return (await readYaml(this.path, schema))[key] as Entry[];
    } catch (error) {
      const lines = (await readFile(this.path, 'utf8').catch(() => '')).split('\n');
      const line = lines.findIndex((text) => /^(<{7}|>{7}|={7})(\s|$)/.test(text)) + 1;
      if (line === 0) throw error;
      throw new AskbookError(
        'bad-project',
        `${this.path}, line ${line}: A merge conflict is not resolved.`,
        `Keep the entries that you want in ${basename(this.path)}, and remove the marks.`,
      );
    }
  }
}
