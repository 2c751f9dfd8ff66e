import type { Cube, Dimension, SemanticModel } from '../semantic/index.js';
import { ABBREVIATIONS } from './abbreviations.js';
import { namesAnAmount } from './amounts.js';
import type { English } from './english.js';
import { keywordsFor } from './keywords.js';
import {
  spansOf,
  type Meaning,
  type Mention,
  type Target,
  type UnavailableMetric,
} from './mention.js';
import { nameWords, singular, type Word } from './words.js';

const LITTLE = new Set(['of', 'the', 'a', 'was', 'were']);
const PLAIN_ENDINGS = new Set(['address', 'code', 'name', 'type', 'form', 'count']);
/** Alone, these are not short for any one name. */
const VAGUE = new Set(['percentage', 'rate', 'ratio', 'time', 'value']);
const LONGEST_NAME = 7;

const isPartial = (mention: Mention) => mention.kind === 'member' && mention.partial;
const isShadowed = (mention: Mention, found: readonly Mention[]) =>
  isPartial(mention) &&
  found.some((other) => !isPartial(other) && other.from <= mention.from && other.to >= mention.to);

export function targetsOf(cube: Cube): Target[] {
  return [cube, ...cube.dimensions, ...cube.measures, ...cube.segments];
}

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
    const starts = new Set(model.cubes.map(({ name }) => nameWords(name)[0]));
    for (const cube of model.cubes.filter((each) => each.public)) {
      this.#addUnprefixed(cube, model.cubes.length > 1 && starts.size === 1);
      for (const target of targetsOf(cube)) {
        // "Total quantity" and "count" read better word by word than as the name of a guessed measure.
        const isSpeltOut =
          target.kind === 'measure' && target.inferred && /^(total_|count$)/.test(target.name);
        if (target.public && !isSpeltOut) this.#addTarget(target, cube);
      }
      this.#addSums(cube);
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

  #addTarget(target: Target, cube: Cube): void {
    if (target.kind === 'dimension') {
      const root = stem(nameWords(target.name).find((word) => word !== 'date') ?? '');
      this.#byStem.set(root, [...(this.#byStem.get(root) ?? []), target]);
    }
    const whole: Meaning = { kind: 'member', target, partial: false };
    const partial: Meaning = { kind: 'member', target, partial: true };
    for (const name of [target.name, target.title]) {
      const words = nameWords(name);
      for (const form of target.kind === 'cube' ? [words] : shortForms(words, cube))
        this.#add(form, whole);
      if (target.kind === 'cube' || target.kind === 'segment') continue;
      // A measure's last word alone, such as "rate", could be another thing altogether.
      const shortest = target.kind === 'measure' ? 2 : 1;
      const bare = withoutUnit(words);
      // "Email" is enough for email_address, and "cost" for a treatment's cost_of_treatment.
      const ending = bare.at(-1) ?? '';
      const endsPlainly = PLAIN_ENDINGS.has(ending) || ending === nameWords(cube.name).at(-1);
      const start = bare.slice(0, -1).filter((word) => !LITTLE.has(word));
      if (target.kind === 'dimension' && endsPlainly && keywordsFor(start.join(' ')).length === 0)
        this.#add(start, partial);
      for (let skipped = 1; skipped <= bare.length - shortest; skipped++) {
        const rest = bare.slice(skipped);
        // What a product costs is its price to some, and its unit cost to others.
        const mayBePrice =
          rest.join() === 'cost' && cube.dimensions.some((each) => /price/i.test(each.name));
        if (keywordsFor(rest.join(' ')).length === 0 && !mayBePrice) this.#add(rest, partial);
      }
    }
    for (const synonym of target.synonyms) this.#add(nameWords(synonym), whole);
  }

  /** `dim_customer` is the customers, and where every column starts with `c_`, `c_name` their name. */
  #addUnprefixed(cube: Cube, allStartAlike: boolean): void {
    const isTag = (word: string) => word.length <= 2 || !this.english.has(word);
    const [first = '', ...rest] = nameWords(cube.name);
    const isTagged = /^(dim|fact|fct|tbl|stg)$/.test(first) || (allStartAlike && isTag(first));
    if (isTagged) this.#add(rest, { kind: 'member', target: cube, partial: true });

    const names = cube.dimensions.map(({ name }) => nameWords(name));
    const shared = (names[0] ?? []).findIndex(
      (word, at) => !names.every((other) => other[at] === word && other.length > at + 1),
    );
    if (names.length < 3 || shared <= 0 || !isTag(names[0]?.[0] ?? '')) return;
    for (const target of cube.dimensions.filter((each) => each.public)) {
      const own = nameWords(target.name).slice(shared);
      if (keywordsFor(own.join(' ')).length === 0)
        this.#add(own, { kind: 'member', target, partial: false });
    }
  }

  /** A column that Askbook found to add up, and its sum, answer to each other's names. */
  #addSums(cube: Cube): void {
    const { measures, dimensions } = cube;
    for (const sum of measures.filter(
      (each) => each.inferred && each.public && each.type === 'sum',
    )) {
      const column = dimensions.find(
        (each) => each.public && [each.sql, each.column].includes(sum.sql),
      );
      if (!column) continue;
      const [own, bare] = [
        nameWords(column.name),
        nameWords(sum.name).filter((word) => word !== 'total'),
      ];
      const summed: Meaning = { kind: 'member', target: sum, partial: false };
      for (const name of [own, bare]) this.#add(name, summed);
      // In a table of sales, the amounts are the sales.
      const isTheAmount =
        namesAnAmount(cube) &&
        /^(amount|total)$/.test(own.join()) &&
        !dimensions.some(({ name }) => nameWords(name).join() === nameWords(cube.name).join());
      if (isTheAmount) this.#add(nameWords(cube.name), summed);
      if (bare.join() !== own.join())
        this.#add(bare, { kind: 'member', target: column, partial: false });
    }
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

/** A member's name with and without its cube's name, an "is" before it, or a unit after it. */
function shortForms(words: readonly string[], cube: Cube): (readonly string[])[] {
  const prefix = nameWords(cube.name);
  const inCube = prefix.every((word, at) => words[at] === word)
    ? words.slice(prefix.length)
    : words;
  const flag = /^(is|has|was)$/.test(words[0] ?? '') ? words.slice(1) : words;
  return [words, inCube, flag, withoutUnit(words)];
}

function withoutUnit(words: readonly string[]): readonly string[] {
  const keywords = keywordsFor(words.at(-1) ?? '');
  const isUnit = keywords.length > 0 && keywords.every(({ kind }) => kind === 'unit');
  return isUnit && words.length > 1 ? words.slice(0, -1) : words;
}

/** The same for "hired" and "hire", "shipped" and "shipping", "composed" and "composer". */
function stem(word: string): string {
  return word.replace(/(ed|er|ing|e)$/, '').replace(/(.)\1$/, '$1');
}
