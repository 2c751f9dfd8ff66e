import {
  areAkin,
  foldedWords,
  isKind,
  mentionsOf,
  nameWords,
  phraseKey,
  spansOf,
  TAKINGS,
  typedText,
  unitsAsked,
  unlinkedWords,
  wordsNaming,
} from '../../grounding/index.js';
import type { Grounding, Meaning, Mention, Span, Target } from '../../grounding/index.js';
import { sumsTakings } from './takings.js';
import { isComputed, type Facts, type UsedColumn } from './facts.js';
import { couldName, idleWords, recencyAt, SHARE_WORD, TALLY_WORD } from './wording.js';

export const keyOf = (text: string) => phraseKey(foldedWords(text.replaceAll('%', ' ')));

export const columnOf = (target: Target) =>
  target.kind === 'dimension' ? (target.column ?? target.name) : target.name;

export const positionsOf = ({ from, to }: Span) =>
  Array.from({ length: to - from }, (_, extra) => from + extra);

export function saysText({ words }: Grounding, text: string): boolean {
  const key = keyOf(text);
  return [...spansOf(words, 12)].some(({ from, to }) =>
    [key, `${key}s`].includes(phraseKey(words.slice(from, to).map(({ folded }) => folded))),
  );
}

/** A question and a query, side by side. */
export class Comparison {
  /** The words of every table and column that the query uses. */
  readonly #usedWords: readonly string[];
  /** Sifted once: in a large schema, one word may name a column of every table. */
  readonly #mentions: readonly Mention[];
  /** Where the question has words that name nothing a query could leave out. */
  readonly #idle: ReadonlySet<number>;

  constructor(
    readonly grounding: Grounding,
    readonly facts: Facts,
    /** The SQL of the project's definitions that the question calls for. */
    readonly definitions: ReadonlyMap<Target, Facts>,
    /** The query that this question follows up: what it did needs no asking again. */
    readonly earlier?: Facts,
    /** Definitions in prose that bear on the question. */
    readonly prose: readonly string[] = [],
  ) {
    const described = facts.columns.map(({ origin }) => origin?.column.description ?? '');
    this.#usedWords = [
      ...facts.tables,
      ...facts.columns.map(({ name }) => name),
      ...described,
    ].flatMap((text) => [...nameWords(text), ...foldedWords(text)]);
    this.#mentions = mentionsOf(grounding, ...new Set(grounding.mentions.map(({ kind }) => kind)));
    this.#idle = idleWords(grounding);
  }

  /** Facts that are given, so that the query may repeat them. */
  get given(): Facts[] {
    return [...this.definitions.values(), ...(this.earlier ? [this.earlier] : [])];
  }

  said<Kind extends Meaning['kind']>(...kinds: Kind[]): Mention<Kind>[] {
    return this.#mentions.filter((mention) => isKind(mention, ...kinds));
  }

  /** The stretches of words that have such a meaning, each once. */
  spans(...kinds: Meaning['kind'][]): Span[] {
    return [...new Map(this.said(...kinds).map((it) => [`${it.from}-${it.to}`, it])).values()];
  }

  says(...kinds: Meaning['kind'][]): boolean {
    return this.said(...kinds).length > 0;
  }

  /** Whether any word of the question matches. */
  hasWord(pattern: RegExp): boolean {
    return this.grounding.words.some(({ folded }) => pattern.test(folded));
  }

  startingAt<Kind extends Meaning['kind']>(at: number, ...kinds: Kind[]): Mention<Kind>[] {
    return this.said(...kinds).filter(({ from }) => from === at);
  }

  endingAt<Kind extends Meaning['kind']>(at: number, ...kinds: Kind[]): Mention<Kind>[] {
    return this.said(...kinds).filter(({ to }) => to === at);
  }

  saysBefore(at: number, ...kinds: Meaning['kind'][]): boolean {
    return this.said(...kinds).some(({ to }) => to <= at);
  }

  saysAfter(at: number, ...kinds: Meaning['kind'][]): boolean {
    return this.said(...kinds).some(({ from }) => from > at);
  }

  /** Keywords that are not better explained as the name of something, as "total" may be. */
  meant<Kind extends Meaning['kind']>(...kinds: Kind[]): Mention<Kind>[] {
    return this.said(...kinds).filter(
      (span) => !this.at(span, 'member').some(({ target }) => this.uses(target)),
    );
  }

  at<Kind extends Meaning['kind']>({ from, to }: Span, ...kinds: Kind[]): Mention<Kind>[] {
    return this.said(...kinds).filter((other) => other.from === from && other.to === to);
  }

  quote(span: Span): string {
    return `“${typedText(this.grounding, span)}”`;
  }

  word(at: number): string {
    return this.grounding.words[at]?.folded ?? '';
  }

  uses(target: Target): boolean {
    const same = (name: string) => (other: string) => keyOf(other) === keyOf(name);
    if (target.kind === 'cube') return this.facts.tables.some(same(target.name));
    const names = this.facts.columns.map(({ name }) => name);
    const needed = this.definitions.get(target)?.columns;
    return (
      names.some(same(columnOf(target))) ||
      (needed?.every(({ name }) => names.some(same(name))) ?? false)
    );
  }

  /** True when the query uses a table or column that this word could be the name of. */
  echoes(at: number): boolean {
    return this.#usedWords.some((named) => couldName(this.word(at), named));
  }

  /** True when the question, or something given, speaks of the column. */
  traces(column: UsedColumn): boolean {
    const key = keyOf(column.name);
    const linked = this.grounding.mentions.flatMap((mention) => {
      if (mention.kind === 'member') return columnOf(mention.target);
      return mention.kind === 'value' ? columnOf(mention.dimension) : [];
    });
    const given = this.given.flatMap(({ columns }) => columns.map(({ name }) => name));
    const isNamed = [...linked, ...given].some((name) => keyOf(name) === key);
    return isNamed || this.isInProse(column.name) || this.#alludesTo(column);
  }

  isInProse(term: string): boolean {
    const key = ` ${foldedWords(term).join(' ')} `;
    return this.prose.some((text) => ` ${foldedWords(text).join(' ')} `.includes(key));
  }

  #alludesTo({ name, origin }: UsedColumn): boolean {
    const implied = this.said('rank', 'compare').flatMap(({ about = [] }) => about);
    const typed = this.grounding.words.map(({ folded }) => folded);
    const words = [...typed.filter(({ length }) => length > 2), ...implied];
    // Nearly every question has the "is" of `is_open`.
    const parts = nameWords(name).filter((part) => !/^(is|has|have)$/.test(part));
    const described = nameWords(origin?.column.description ?? '');
    const isTime = origin?.column.type === 'date' || origin?.column.type === 'timestamp';
    return (
      (isTime && this.recency.length > 0) ||
      (this.hasWord(TAKINGS) && sumsTakings(this.facts).some((it) => it.name === name)) ||
      (origin !== undefined && unitsAsked(this.grounding, origin.column).length > 0) ||
      parts.some((named) => words.some((word) => couldName(word, named))) ||
      this.loose.some((at) => described.some((named) => areAkin(this.word(at), named)))
    );
  }

  /** Where the question asks for one figure as a part of another, if it does. */
  get shareWord(): number | undefined {
    const isUnit = (at: number) => this.endingAt(at, 'number').length > 0;
    return [...this.grounding.words.keys()].find(
      (at) => SHARE_WORD.test(this.word(at)) && !this.echoes(at) && !isUnit(at),
    );
  }

  /** Where the question ranks by time, as "latest" does. */
  get recency(): { at: number; descending: boolean }[] {
    return unlinkedWords(this.grounding).flatMap((at) => recencyAt(this.grounding, at) ?? []);
  }

  /** Words that grounding could not link. */
  get loose(): number[] {
    const { shareWord } = this;
    return unlinkedWords(this.grounding).filter(
      (at) => at !== shareWord && !this.#idle.has(at) && /\p{L}|\p{N}/u.test(this.word(at)),
    );
  }

  /** Loose words that nothing in the query answers to. */
  get unexplained(): number[] {
    const { literals, tests } = this.facts;
    const usedDefinitions = [...this.definitions.keys()].filter((target) => this.uses(target));
    const texts = [
      ...literals.flatMap(({ value }) => foldedWords(value)),
      ...usedDefinitions.flatMap(wordsNaming),
      ...this.prose
        .filter((text) => this.facts.columns.some(({ name }) => text.includes(name)))
        .flatMap(foldedWords),
    ];
    const recency = this.recency.map(({ at }) => at);
    const isExplained = (at: number, word = this.word(at)) =>
      this.echoes(at) ||
      recency.includes(at) ||
      (TAKINGS.test(word) && sumsTakings(this.facts).length > 0) ||
      (TALLY_WORD.test(word) && tests.some(isComputed)) ||
      texts.some((text) => text === word || areAkin(word, text));
    return this.loose.filter((at) => !isExplained(at));
  }
}
