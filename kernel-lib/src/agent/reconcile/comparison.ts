import {
  areAkin,
  foldedWords,
  mentionsOf,
  nameWords,
  phraseKey,
  spansOf,
  typedText,
  unlinkedWords,
  wordsNaming,
} from '../../grounding/index.js';
import type { Grounding, Meaning, Mention, Span, Target } from '../../grounding/index.js';
import type { Facts, UsedColumn } from './facts.js';

/** Words that the resolver has no rule for, but that name nothing a query could leave out. */
const GRAMMAR: ReadonlySet<string> = new Set(
  (
    'he she it they him his her them this these those such both some other another one ones than then but ' +
    'if when how why so well just done doing being will should about out up them themselves same like'
  ).split(' '),
);

export const keyOf = (text: string) => phraseKey(foldedWords(text.replaceAll('%', ' ')));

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

  constructor(
    readonly grounding: Grounding,
    readonly facts: Facts,
    /** The SQL of the project's definitions that the question calls for. */
    readonly definitions: ReadonlyMap<Target, Facts>,
    /** The query that this question follows up: what it did needs no asking again. */
    readonly earlier?: Facts,
  ) {
    const described = facts.columns.map(({ origin }) => origin?.column.description ?? '');
    this.#usedWords = [
      ...facts.tables,
      ...facts.columns.map(({ name }) => name),
      ...described,
    ].flatMap(nameWords);
  }

  /** Facts that are given, so that the query may repeat them. */
  get given(): Facts[] {
    return [...this.definitions.values(), ...(this.earlier ? [this.earlier] : [])];
  }

  said<Kind extends Meaning['kind']>(...kinds: Kind[]): Mention<Kind>[] {
    return mentionsOf(this.grounding, ...kinds);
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
    const own = target.kind === 'dimension' ? (target.column ?? target.name) : target.name;
    const needed = this.definitions.get(target)?.columns;
    return names.some(same(own)) || (needed?.every(({ name }) => names.some(same(name))) ?? false);
  }

  /** True when the query uses a table or column that this word could be the name of. */
  echoes(at: number): boolean {
    return this.#usedWords.some((named) => areAkin(this.word(at), named));
  }

  /** True when the question, or something given, speaks of the column. */
  traces({ name, origin }: UsedColumn): boolean {
    const key = keyOf(name);
    const targets = this.grounding.mentions.flatMap((mention): Target[] =>
      mention.kind === 'member'
        ? [mention.target]
        : mention.kind === 'value'
          ? [mention.dimension]
          : [],
    );
    if (
      targets.some(
        (target) => keyOf((target.kind === 'dimension' && target.column) || target.name) === key,
      )
    )
      return true;
    if (this.given.some(({ columns }) => columns.some((other) => keyOf(other.name) === key)))
      return true;
    const implied = this.said('rank', 'compare').flatMap(({ about = [] }) => about);
    const words = [
      ...this.grounding.words.map(({ folded }) => folded).filter(({ length }) => length > 2),
      ...implied,
    ];
    const described = nameWords(origin?.column.description ?? '');
    return (
      nameWords(name).some((named) => words.some((word) => areAkin(word, named))) ||
      this.loose.some((at) => described.some((named) => areAkin(this.word(at), named)))
    );
  }

  /** Where the question asks for one figure as a part of another, if it does. */
  get shareWord(): number | undefined {
    const isUnit = (at: number) => this.said('number').some(({ to }) => to === at);
    const asks = (at: number) =>
      /^(percent(age)?|proportion|ratio|fraction|share|rate)$/.test(this.word(at));
    return [...this.grounding.words.keys()].find(
      (at) => asks(at) && !this.echoes(at) && !isUnit(at),
    );
  }

  /** Words that grounding could not link. */
  get loose(): number[] {
    const { shareWord } = this;
    return unlinkedWords(this.grounding).filter(
      (at) => at !== shareWord && !GRAMMAR.has(this.word(at)) && /\p{L}|\p{N}/u.test(this.word(at)),
    );
  }

  /** Loose words that nothing in the query answers to. */
  get unexplained(): number[] {
    const texts = this.facts.literals.flatMap(({ value }) => foldedWords(value));
    const named = [...this.definitions.keys()]
      .filter((target) => this.uses(target))
      .flatMap(wordsNaming);
    return this.loose.filter(
      (at) =>
        !this.echoes(at) &&
        ![...texts, ...named].some(
          (text) => areAkin(this.word(at), text) || text === this.word(at),
        ),
    );
  }
}
