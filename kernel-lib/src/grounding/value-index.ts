import pluralize from 'pluralize';
import type { Cube, Dimension } from '../semantic/index.js';
import { holdsCountries, loadCountries, type Country } from './countries.js';
import type { English } from './english.js';
import { allowedMs } from './patience.js';
import { KEYWORD_WORDS, keywordsFor } from './keywords.js';
import { spansOf, type Mention } from './mention.js';
import { readValues, type StoredValues, type ValueSource } from './read-values.js';
import { foldedWords, phraseKey, singular, type Word } from './words.js';

const BUDGET_MS = 4000;
const COLUMN_MS = 1000;
const LIFETIME_MS = 10 * 60_000;
const MOST_KEYS = 200_000;
const FEW_VALUES = 100;
const LONGEST_PHRASE = 10;
const LEGAL_FORM = /(?<=\w),? (Inc|Ltd|LLC|Corp|Co|GmbH|AG|plc)\.?$/i;

interface Spelling {
  readonly written: string;
  readonly stored?: string;
  /** The first word of a longer name, which must be typed just so. */
  readonly isPart: boolean;
}

interface Entry extends StoredValues {
  readonly readAt: number;
  /** By phrase key: each spelling that a person may use, and the stored value that it means. */
  readonly spellings: ReadonlyMap<string, readonly Spelling[]>;
  readonly words: ReadonlySet<string>;
}

/** The values that text dimensions hold. They are read only when needed. */
export class ValueIndex {
  readonly #entries = new Map<Dimension, Entry>();
  #countries: Map<string, Country> | undefined;

  constructor(
    private readonly source: ValueSource,
    private readonly english: English,
  ) {}

  /** Reads these cubes' values, first cubes first, for as long as the budget lasts. */
  async load(cubes: readonly Cube[], signal?: AbortSignal): Promise<void> {
    const deadline = Date.now() + allowedMs(BUDGET_MS, this.source.catalog);
    for (const cube of cubes) {
      for (const dimension of cube.dimensions) {
        if (dimension.type !== 'string' || !dimension.public) continue;
        if (Date.now() - (this.#entries.get(dimension)?.readAt ?? 0) < LIFETIME_MS) continue;
        if (Date.now() > deadline) return;
        const values = await readValues(dimension, cube, this.source, {
          timeoutMs: allowedMs(COLUMN_MS, this.source.catalog),
          signal,
        });
        this.#entries.delete(dimension);
        this.#entries.set(
          dimension,
          this.#entry(dimension, values, cube.labelDimension === dimension.path),
        );
        this.#evictOldest();
      }
    }
  }

  valuesOf(dimension: Dimension): StoredValues | undefined {
    return this.#entries.get(dimension);
  }

  /** The words that a misspelling may be corrected to. People's names are too alike for that. */
  *words(): Generator<string> {
    for (const [{ personal }, entry] of this.#entries) if (!personal) yield* entry.words;
  }

  find(words: readonly Word[]): Mention[] {
    return [...spansOf(words, LONGEST_PHRASE)].flatMap((span) => {
      const said = words.slice(span.from, span.to);
      const [first, last] = [said[0], said.at(-1)];
      if (!first || !last || first.folded === ',' || last.folded === ',') return [];
      const neighbours = [words[span.from - 1], words[span.to]];
      if (neighbours.some((word) => word?.quote && [first.quote, last.quote].includes(word.quote)))
        return [];
      const start = said.slice(0, -1).map(({ folded }) => folded);
      const endings = /\p{L}{3}$/u.test(last.folded)
        ? [singular(last.folded), pluralize(last.folded)]
        : [];
      // "European" and "Brazilian" are Europe's and Brazil's.
      const places = /^\p{Lu}\p{L}{2,}an$/u.test(last.text)
        ? [0, 1, 2, 3]
            .map((cut) => last.folded.slice(0, last.folded.length - cut))
            .flatMap((root) => [root, `${root}y`])
        : [];
      const keys = [last.folded, ...endings, ...places.filter(({ length }) => length >= 4)].map(
        (ending) => phraseKey([...start, ending]),
      );
      return [...this.#entries].flatMap(([dimension, entry]) => {
        const found = keys.map((key) => entry.spellings.get(key)).find(Boolean) ?? [];
        const meant = found.filter(({ written, isPart }) =>
          isPart
            ? span.from > 0 && first.text === written
            : this.#couldMean(said, written, entry, span.from),
        );
        if (meant.length === 0) return [];
        const exact = meant.filter(
          ({ stored }) => stored !== undefined && stored === first.quote?.text,
        );
        const stored = (exact.length > 0 ? exact : meant).flatMap((each) => each.stored ?? []);
        return [{ kind: 'value', dimension, stored: [...new Set(stored)], ...span } as const];
      });
    });
  }

  /** Any everyday word is some song's title or some airport's code; its case must then agree. */
  #couldMean(said: readonly Word[], written: string, entry: Entry, position: number): boolean {
    if (said.every(({ quote }) => quote)) return true;
    const typed = said.map(({ text }) => text).join(' ');
    const isCode = /^[A-Z]{1,4}$/.test(written);
    if (isCode && said.length > 1) return false;
    // What we "log in Leeds" is no login.
    const endsInLink = keywordsFor(said.at(-1)?.folded ?? '').some(({ kind }) => kind === 'link');
    if (endsInLink && said.length > foldedWords(written).length) return false;
    const sameCase = isCode ? typed === written : position > 0 && /^\p{Lu}/u.test(typed);
    const isVerb = keywordsFor(typed).some(({ kind }) => kind === 'aside');
    if (!isVerb && said.every(({ folded }) => KEYWORD_WORDS.has(folded)))
      return sameCase && typed !== 'I';
    const common = () =>
      said.length === 1 && (typed.length < 2 || this.english.has(typed.toLowerCase()));
    const crowded = entry.values.length > FEW_VALUES || (isCode && written.length < 4);
    return sameCase || typed === written || !crowded || !common();
  }

  #entry(dimension: Dimension, stored: StoredValues, isLabel: boolean): Entry {
    const spellings = new Map<string, Spelling[]>();
    const words = new Set<string>();
    const add = (written: string, value?: string, isPart = false) => {
      const folded = foldedWords(written);
      const key = phraseKey(folded);
      spellings.set(key, [...(spellings.get(key) ?? []), { written, stored: value, isPart }]);
      for (const word of folded) if (/^\p{L}{4,}$/u.test(word)) words.add(word);
      return key;
    };
    const countries = holdsCountries(dimension) ? (this.#countries ??= loadCountries()) : undefined;
    const absent = new Set(stored.complete ? countries?.values() : []);
    let countriesSeen = 0;
    for (const value of stored.values) {
      const key = add(value, value);
      if (LEGAL_FORM.test(value)) add(value.replace(LEGAL_FORM, ''), value);
      const country = countries?.get(key);
      if (!country) continue;
      for (const form of [...country.codes, ...country.names]) add(form, value);
      absent.delete(country);
      countriesSeen++;
    }
    // Only where every value is a known country can another be said to be missing.
    if (countriesSeen > 0 && countriesSeen === stored.values.length) {
      for (const { names } of absent) for (const name of names) add(name);
    }
    // A column of yes and no is asked for by its name: "insured shipments".
    if (
      stored.complete &&
      stored.values.every((value) => /^(y|yes|t|true|n|no|f|false)$/i.test(value.trim()))
    ) {
      const name = dimension.title.replace(/^(is|has|was) /i, '').toLowerCase();
      for (const value of stored.values.filter((each) => /^\s*[yt]/i.test(each))) add(name, value);
    }
    // "Delta" is enough among a few names, when only one starts with it.
    const firstWords =
      isLabel && stored.values.length <= FEW_VALUES
        ? stored.values.map((value) => /^\p{Lu}\p{L}{3,}(?= )/u.exec(value)?.[0])
        : [];
    for (const [at, first] of firstWords.entries()) {
      const isUnique = first && stored.values.filter((value) => value.includes(first)).length === 1;
      if (isUnique) add(first, stored.values[at], true);
    }
    for (const [value, aliases] of Object.entries(dimension.aliases)) {
      for (const alias of [value, ...aliases]) add(alias, value);
    }
    return { ...stored, spellings, words, readAt: Date.now() };
  }

  #evictOldest(): void {
    let keys = [...this.#entries.values()].reduce((sum, { spellings }) => sum + spellings.size, 0);
    for (const [dimension, { spellings }] of this.#entries) {
      if (keys <= MOST_KEYS) return;
      this.#entries.delete(dimension);
      keys -= spellings.size;
    }
  }
}
