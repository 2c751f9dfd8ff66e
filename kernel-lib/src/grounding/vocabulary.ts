import type { Dimension, SemanticModel } from '../semantic/index.js';
import { ABBREVIATIONS } from './abbreviations.js';
import type { English } from './english.js';
import { keywordsFor } from './keywords.js';
import { LITTLE, memberNames } from './member-names.js';
import { spansOf, type Meaning, type Mention, type UnavailableMetric } from './mention.js';
import { nameWords, singular, type Word } from './words.js';

/** Alone, these are not short for any one name. */
const VAGUE = new Set(['percentage', 'rate', 'ratio', 'time', 'value']);
const LONGEST_NAME = 7;

const isPartial = (mention: Mention) => mention.kind === 'member' && mention.partial;
const isShadowed = (mention: Mention, found: readonly Mention[]) =>
  isPartial(mention) &&
  found.some((other) => !isPartial(other) && other.from <= mention.from && other.to >= mention.to);

/** The names by which a model's cubes and members can be asked for. */
export class Vocabulary {
  /** Every word of every name. */
  readonly words = new Set<string>();
  readonly #meanings = new Map<string, Meaning[]>();
  /** Every beginning of a key of `#meanings`. */
  readonly #starts = new Set(['']);
  readonly #byStem = new Map<string, Dimension[]>();

  constructor(
    model: SemanticModel,
    unavailable: readonly UnavailableMetric[],
    private readonly english: English,
  ) {
    for (const [words, meaning] of memberNames(model, english)) this.#add(words, meaning);
    const columns = model.cubes.flatMap((cube) => (cube.public ? cube.dimensions : []));
    for (const column of columns.filter((each) => each.public)) {
      const root = stem(nameWords(column.name).find((word) => word !== 'date') ?? '');
      this.#byStem.set(root, [...(this.#byStem.get(root) ?? []), column]);
    }
    for (const metric of unavailable) {
      for (const name of [metric.name, ...metric.synonyms])
        this.#add(nameWords(name), { kind: 'unavailable', metric });
    }
  }

  find(words: readonly Word[]): Mention[] {
    const found = this.#names(words);
    return [...found, ...this.#verbs(words, found)].filter((it) => !isShadowed(it, found));
  }

  findShadowed(words: readonly Word[]): Mention[] {
    return this.#names(words).filter((it, _, found) => isShadowed(it, found));
  }

  #names(words: readonly Word[]): Mention[] {
    const forms = words.map(({ folded }) => this.formsOf(folded));
    return [...spansOf(words, LONGEST_NAME)].flatMap((span) => {
      const said = words.slice(span.from, span.to);
      const edges = [said[0], said.at(-1)];
      if (said.some(({ quote }) => quote) || edges.some((word) => LITTLE.has(word?.folded ?? '')))
        return [];
      const parts = forms.slice(span.from, span.to);
      // "date of birth" is birth_date.
      const of = said.findIndex(({ folded }) => folded === 'of');
      // In "the ids of courses" the courses are the subject, and in "number of flights" they are counted.
      const owner = this.#meaningsOf(parts.slice(of + 1));
      const isTurned =
        of >= 0 &&
        !/^(number|count|amount)$/.test(said[0]?.folded ?? '') &&
        !owner.some((each) => each.kind === 'member' && each.target.kind === 'cube');
      const orders = isTurned ? [parts, [...parts.slice(of + 1), ...parts.slice(0, of)]] : [parts];
      const meanings = orders.flatMap((order) => this.#meaningsOf(order));
      if (meanings.length === 0) return [];
      const phrase = said.map(({ folded }) => singular(folded)).join(' ');
      const isVague = VAGUE.has(phrase) || keywordsFor(phrase).length > 0;
      return [...new Set(meanings)]
        .map((meaning) => ({ ...meaning, ...span }))
        .filter((mention) => !isVague || !isPartial(mention));
    });
  }

  /** A word, and the short forms of it that names here use: "dest" for "destination". */
  formsOf(folded: string): string[] {
    if (LITTLE.has(folded)) return [''];
    // To an inflector, "SKUs" and "menus" end as "status" does.
    const isNameInPlural =
      folded.endsWith('us') && !this.words.has(folded) && this.words.has(folded.slice(0, -1));
    const word = isNameInPlural ? folded.slice(0, -1) : singular(folded);
    const cut = Array.from({ length: Math.max(0, word.length - 4) }, (_, extra) =>
      word.slice(0, 3 + extra),
    );
    const clipped = cut.filter((start) => this.words.has(start) && !this.english.has(start));
    // "Canceled" and "cancelled" are one word.
    const respelt = word.replace(/(?<=\w{3}e)(ll?)(?=(ed|ing|ation|er)$)/, (ls) =>
      ls === 'l' ? 'll' : 'l',
    );
    if (respelt !== word && !this.words.has(word)) clipped.push(respelt);
    return [word, ...(ABBREVIATIONS.get(word) ?? []), ...clipped];
  }

  #verbs(words: readonly Word[], found: readonly Mention[]): Mention[] {
    return words.flatMap(({ folded }, from) => {
      if (!folded.endsWith('ed') || found.some((other) => other.from <= from && from < other.to))
        return [];
      const dimensions = this.#byStem.get(stem(folded)) ?? [];
      return [...new Set(dimensions)].map(
        (dimension) => ({ kind: 'relation', dimension, from, to: from + 1 }) as const,
      );
    });
  }

  #add(words: readonly string[], meaning: Meaning): void {
    const kept = words.filter((word) => !LITTLE.has(word));
    for (const word of kept) this.words.add(word);
    const key = kept.join('');
    const meanings = this.#meanings.get(key) ?? [];
    if (key && !meanings.includes(meaning)) meanings.push(meaning);
    this.#meanings.set(key, meanings);
    for (let start = key; !this.#starts.has(start); start = start.slice(0, -1))
      this.#starts.add(start);
  }

  /** Of the words run together, in any of their forms. Trying every combination would take seconds. */
  #meaningsOf(forms: readonly (readonly string[])[]): Meaning[] {
    const joined = (keys: string[], next: readonly string[]) =>
      keys.flatMap((key) => next.map((form) => key + form)).filter((key) => this.#starts.has(key));
    return forms.reduce(joined, ['']).flatMap((key) => this.#meanings.get(key) ?? []);
  }
}

/** The same for "hired" and "hire", "shipped" and "shipping", "composed" and "composer". */
function stem(word: string): string {
  return word.replace(/(ed|er|ing|e)$/, '').replace(/(.)\1$/, '$1');
}
