import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { replaceFile } from '../../disk/index.js';
import type { WebLink } from '../../protocol/index.js';
import { mustStayApart, normalWords } from './same-question.js';

/** Says which of `others` means the same as `question`, or -1. */
export type FindParaphrase = (
  question: string,
  others: readonly string[],
  signal?: AbortSignal,
) => Promise<number>;

interface CachedSearch {
  /** Stands for the server and the trusted domains. */
  readonly scope: string;
  readonly query: string;
  readonly at: number;
  readonly links: readonly WebLink[];
}

interface CacheOptions {
  readonly folder: string;
  readonly scope: string;
  readonly lifetimeMs: number;
  readonly findParaphrase?: FindParaphrase;
}

const VERSION = 1;
const MOST_ENTRIES = 300;
const MOST_COMPARED = 8;

/** Earlier searches, in one file. It keeps no vectors, so any embedding model can read it. */
export class SearchCache {
  readonly #file: string;

  constructor(private readonly options: CacheOptions) {
    this.#file = join(options.folder, `search-v${VERSION}.json`);
  }

  async find(query: string, signal?: AbortSignal): Promise<CachedSearch | undefined> {
    const words = normalWords(query);
    const entries = (await this.#read()).filter(
      (entry) => entry.scope === this.options.scope && !this.#isStale(entry),
    );
    const same = entries.find((entry) => haveSameWords(entry.query, query));
    if (same) return same;
    const near = entries
      .filter((entry) => !mustStayApart(entry.query, query))
      .map((entry) => ({
        entry,
        shared: normalWords(entry.query).filter((word) => words.includes(word)).length,
      }))
      .filter(({ shared }) => shared > 0)
      .sort((a, b) => b.shared - a.shared)
      .slice(0, MOST_COMPARED);
    if (near.length === 0) return undefined;
    const others = near.map(({ entry }) => entry.query);
    return near[(await this.options.findParaphrase?.(query, others, signal)) ?? -1]?.entry;
  }

  /** Of two processes that write at once, one may lose its entry. The file is always whole. */
  async keep(query: string, links: readonly WebLink[]): Promise<void> {
    const { scope, lifetimeMs } = this.options;
    if (lifetimeMs === 0) return;
    const others = (await this.#read()).filter(
      (entry) =>
        entry.scope !== scope || !(this.#isStale(entry) || haveSameWords(entry.query, query)),
    );
    const entries = [{ scope, query, at: Date.now(), links }, ...others].slice(0, MOST_ENTRIES);
    await replaceFile(this.#file, JSON.stringify({ version: VERSION, entries }), { mode: 0o600 });
  }

  #isStale({ at }: CachedSearch): boolean {
    const age = Date.now() - at;
    return age < 0 || age >= this.options.lifetimeMs;
  }

  async #read(): Promise<CachedSearch[]> {
    const { z } = await import('zod');
    const link = z.object({ title: z.string(), url: z.string(), snippet: z.string() });
    const entry = z.object({
      scope: z.string(),
      query: z.string(),
      at: z.number(),
      links: z.array(link),
    });
    const file = z.object({ version: z.literal(VERSION), entries: z.array(entry) });
    try {
      return file.parse(JSON.parse(await readFile(this.#file, 'utf8'))).entries;
    } catch {
      // A missing or damaged cache costs one search.
      return [];
    }
  }
}

function haveSameWords(one: string, other: string): boolean {
  return normalWords(one).join(' ') === normalWords(other).join(' ');
}
