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
    const [path, now] = [this.#path(prefix), new Date()];
    return utimes(path, now, now).then(
      () => true,
      () => this.#givenUp.has(path),
    );
  }

  async load(sequence: Sequence, prefix: readonly Token[]): Promise<void> {
    const path = this.#path(prefix);
    if (!(await stat(path).catch(() => undefined))) return;
    await sequence.clearHistory();
    await sequence.loadStateFromFile(path, { acceptRisk: true }).catch(() => discard(path));
  }

  async save(sequence: Sequence, prefix: readonly Token[]): Promise<void> {
    const path = this.#path(prefix);
    if (this.#givenUp.has(path)) return;
    const draft = `${path}.${process.pid}.partial`;
    try {
      // A state spells out its prompt, so only its owner may look.
      await mkdir(this.folder, { recursive: true, mode: 0o700 });
      await sequence.saveStateToFile(draft);
      await rename(draft, path);
      await this.#dropLeastRecent();
      await stat(path);
    } catch {
      this.#givenUp.add(path);
      await discard(draft);
    }
  }

  #path(prefix: readonly Token[]): string {
    const key = createHash('sha256').update(`${this.modelKey}${prefix.join()}`).digest('hex');
    return join(this.folder, `${key}.v${FORMAT_VERSION}.state`);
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
