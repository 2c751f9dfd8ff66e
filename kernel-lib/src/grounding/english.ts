import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

/** Tells a word from a slip of the finger: "county" is not a misspelt "country". */
export class English {
  #words: Buffer | undefined;
  readonly #known = new Map<string, boolean>();

  has(word: string): boolean {
    const folder = () => dirname(createRequire(import.meta.url).resolve('word-list'));
    this.#words ??= readFileSync(join(folder(), 'words.txt'));
    const known = this.#known.get(word) ?? this.#words.includes(`\n${word}\n`);
    if (this.#known.size < 10_000) this.#known.set(word, known);
    return known;
  }
}
