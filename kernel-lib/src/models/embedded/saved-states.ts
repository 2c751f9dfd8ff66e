import { createHash } from 'node:crypto';
import { mkdir, readdir, rename, rm, stat, utimes } from 'node:fs/promises';
import { join } from 'node:path';
import type { LlamaContextSequence, Token } from 'node-llama-cpp';

const FORMAT_VERSION = 1;
const MOST_BYTES = 4e9;

type Sequence = Pick<
  LlamaContextSequence,
  'loadStateFromFile' | 'saveStateToFile' | 'clearHistory'
>;

/** The model's state after reading a prefix, on disk. Only a cache: no fault here fails a call. */
export class SavedStates {
  /** Prefixes that could not be kept, so that each question does not try again. */
  readonly #givenUp = new Set<string>();

  constructor(
    private readonly folder: string,
    private readonly modelKey: string,
    private readonly mostBytes = MOST_BYTES,
  ) {}

  /** `build` is whatever else decides the layout of a state. */
  static async open(folder: string, modelFile: string, build: unknown): Promise<SavedStates> {
    const { size, mtimeMs } = await stat(modelFile);
    return new SavedStates(folder, JSON.stringify([modelFile, size, mtimeMs, build]));
  }

  /** Whether there is nothing left to save. It also marks the state as recently used. */
  async has(prefix: readonly Token[]): Promise<boolean> {
    const path = await this.#find(prefix);
    if (path) await utimes(path, new Date(), new Date()).catch(() => undefined);
    return path !== undefined || this.#givenUp.has(this.#key(prefix));
  }

  async load(sequence: Sequence, prefix: readonly Token[]): Promise<void> {
    const path = await this.#find(prefix);
    if (!path) return;
    await sequence.clearHistory();
    await sequence.loadStateFromFile(path, { acceptRisk: true }).catch(() => discard(path));
  }

  async save(sequence: Sequence, prefix: readonly Token[]): Promise<void> {
    const key = this.#key(prefix);
    if (this.#givenUp.has(key)) return;
    const draft = join(this.folder, `draft-${process.pid}`);
    try {
      // A state spells out its prompt, so only its owner may look.
      await mkdir(this.folder, { recursive: true, mode: 0o700 });
      const { fileSize } = await sequence.saveStateToFile(draft);
      if (fileSize > this.mostBytes) throw new RangeError('The state is too large to keep.');
      await rename(draft, join(this.folder, `${key}.${fileSize}.state`));
      await this.#dropLeastRecent();
    } catch {
      this.#givenUp.add(key);
      await discard(draft);
    }
  }

  #key(prefix: readonly Token[]): string {
    const hash = createHash('sha256').update(`${this.modelKey}${prefix.join()}`).digest('hex');
    return `${hash}.v${FORMAT_VERSION}`;
  }

  /** llama.cpp aborts on a state that is cut short, so each file's name says how long it is. */
  async #find(prefix: readonly Token[]): Promise<string | undefined> {
    const key = this.#key(prefix);
    const name = (await readdir(this.folder).catch(() => [])).find((file) => file.startsWith(key));
    if (!name) return undefined;
    const path = join(this.folder, name);
    const found = await stat(path).catch(() => undefined);
    if (found && name === `${key}.${found.size}.state`) return path;
    await discard(path);
    return undefined;
  }

  async #dropLeastRecent(): Promise<void> {
    const files = [];
    for (const name of await readdir(this.folder)) {
      const path = join(this.folder, name);
      const found = await stat(path).catch(() => undefined);
      if (found) files.push({ path, bytes: found.size, used: found.mtimeMs });
    }
    let total = 0;
    for (const { path, bytes } of files.sort((a, b) => b.used - a.used)) {
      if ((total += bytes) > this.mostBytes) await discard(path);
    }
  }
}

const discard = (path: string): Promise<void> => rm(path, { force: true }).catch(() => undefined);
