import pluralize from 'pluralize';
import type { Cube, Dimension } from '../semantic/index.js';
import { absentSubject } from './absent-subjects.js';
import { English } from './english.js';
import { withoutFarFetched } from './far-fetched.js';
import { findHunches, type Hunches } from './hunches/index.js';
import { columnsOf, type Column } from './hunches/scene.js';
import { findKeywords, KEYWORD_WORDS } from './keywords.js';
import { unlinkedWords, type Grounding, type Mention, type UnavailableMetric } from './mention.js';
import { findNumbers } from './numbers.js';
import type { Clock, DateRange } from './periods/date-range.js';
import { findPeriods } from './periods/find-periods.js';
import { MONTH_NAMES } from './periods/named-period.js';
import type { ValueSource } from './read-values.js';
import { correctSpelling } from './spelling.js';
import { ValueIndex } from './value-index.js';
import { Vocabulary } from './vocabulary.js';
import { singular, splitWords, type Word } from './words.js';

const SMALL_MODEL = 30;
const BLANK =
  /^\W*(|none|no( .*)?|not .*|n\/?a|nil|null|unknown|missing|unassigned|n|f|false|0)\W*$/i;

export interface GroundOptions {
  readonly clock: Clock;
  /** The period of the question that this one follows up. */
  readonly earlier?: DateRange;
  readonly signal?: AbortSignal;
}

/** Links a question's words to a model's members, stored values, numbers and dates. */
export class Grounder {
  readonly vocabulary: Vocabulary;
  readonly values: ValueIndex;
  readonly #english = new English();
  #columns: Column[] | undefined;

  constructor(
    private readonly source: ValueSource,
    unavailable: readonly UnavailableMetric[],
  ) {
    this.vocabulary = new Vocabulary(source.model, unavailable, this.#english);
    this.values = new ValueIndex(source, this.#english);
  }

  /** Reads the values that any question would need, which in a large model is none. */
  prepare(signal?: AbortSignal): Promise<void> {
    return this.values.load(this.#cubesNear([]), signal);
  }

  async ground(question: string, options: GroundOptions): Promise<Grounding> {
    const typed = splitWords(question);
    await this.values.load(this.#cubesNear(this.vocabulary.find(typed)), options.signal);
    const mentions = this.#link(typed, options);
    const words = this.#corrected(typed, mentions);
    const corrections = words.flatMap(({ text, folded }, at) =>
      folded === typed[at]?.folded ? [] : [{ typed: text, read: folded }],
    );
    const linked = corrections.length > 0 ? this.#link(words, options) : mentions;
    const hunches = this.#hunches(words, linked);
    const spelledBlanks = this.#spelledBlanks([...linked, ...hunches.mentions]);
    return { question, words, corrections, mentions: linked, hunches, spelledBlanks };
  }

  /** The position of a word that asks for what this data surely lacks. */
  absentSubject(grounding: Grounding): number | undefined {
    const { model, catalog } = this.source;
    // Of a large model's values, only some are known.
    if (model.cubes.length > SMALL_MODEL) return undefined;
    const words = this.values.words();
    return absentSubject(grounding, { catalog, words, english: this.#english });
  }

  #hunches(words: readonly Word[], mentions: readonly Mention[]): Hunches {
    const instead = (at: number, text: string) => {
      const tried = words.map((word, index) =>
        index === at ? { ...word, text, folded: text.toLowerCase() } : word,
      );
      return [...this.vocabulary.find(tried), ...this.values.find(tried)].filter(
        ({ from, to }) => from <= at && at < to,
      );
    };
    const { model } = this.source;
    const columns = () => (this.#columns ??= columnsOf(model));
    const loose = unlinkedWords({ words, mentions });
    const shadowed = () => this.vocabulary.findShadowed(words);
    const named = (name: string) => {
      const tried = splitWords(name);
      return this.vocabulary
        .find(tried)
        .flatMap((it) =>
          it.kind === 'member' && !it.partial && it.to - it.from === tried.length ? it.target : [],
        );
    };
    return findHunches({ words, mentions, loose, model, columns, shadowed, instead, named });
  }

  #spelledBlanks(mentions: readonly Mention[]): Dimension[] {
    return mentions
      .flatMap((it) => (it.kind === 'member' && it.target.kind === 'dimension' ? [it.target] : []))
      .filter((column) => this.values.valuesOf(column)?.values.some((value) => BLANK.test(value)));
  }

  #link(words: readonly Word[], { clock, earlier }: GroundOptions): Mention[] {
    const found = [
      ...findKeywords(words),
      ...findNumbers(words),
      ...findQuotes(words),
      ...findPeriods(words, clock, earlier),
      ...this.vocabulary.find(words),
      ...this.values.find(words),
    ];
    return withoutFarFetched(found, words);
  }

  #corrected(words: readonly Word[], mentions: readonly Mention[]): Word[] {
    const unlinked = unlinkedWords({ words, mentions });
    return words.map((word, at) => {
      if (!unlinked.includes(at) || !/^[a-z]{4,}$/.test(word.folded) || /^[A-Z]+$/.test(word.text))
        return word;
      if (this.#english.has(word.folded)) return word;
      const names = [...this.vocabulary.words];
      const known = [
        ...names,
        ...KEYWORD_WORDS,
        ...MONTH_NAMES,
        'yesterday',
        ...this.values.words(),
      ];
      const folded =
        correctSpelling(word.folded, known) ??
        (singular(word.folded) === word.folded
          ? undefined
          : correctSpelling(
              word.folded,
              names.map((name) => pluralize(name)),
            ));
      return folded === undefined ? word : { ...word, folded };
    });
  }

  /** The cubes that a question names, then those joined to them; in a small model, all. */
  #cubesNear(mentions: readonly Mention[]): Cube[] {
    const { cubes } = this.source.model;
    const targets = mentions.flatMap((mention) =>
      mention.kind === 'member' ? [mention.target] : [],
    );
    const near = new Set([
      ...targets.flatMap((target) => (target.kind === 'cube' ? [target.name] : [])),
      ...targets.flatMap((target) => (target.kind === 'cube' ? [] : [target.cube])),
    ]);
    const byName = new Map(cubes.map((cube) => [cube.name, cube]));
    for (const name of near) for (const { to } of byName.get(name)?.joins ?? []) near.add(to);
    if (cubes.length <= SMALL_MODEL) for (const { name } of cubes) near.add(name);
    return [...near].slice(0, SMALL_MODEL).flatMap((name) => byName.get(name) ?? []);
  }
}

function findQuotes(words: readonly Word[]): Mention[] {
  return words.flatMap(({ quote }, from) => {
    if (!quote || words[from - 1]?.quote === quote) return [];
    const to = words.findLastIndex((word) => word.quote === quote) + 1;
    return [{ kind: 'quoted', text: quote.text, from, to } as const];
  });
}
