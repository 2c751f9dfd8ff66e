import type { Dimension, Measure, SemanticModel } from '../../semantic/index.js';
import { mentionsOf, type Mention, type Span, type Target } from '../mention.js';
import { nameWords, type Word } from '../words.js';

export interface Column {
  readonly dimension: Dimension;
  readonly name: readonly string[];
  /** The words of its cube's name. */
  readonly own: readonly string[];
}

/** A verb that may only tie two things together. The query that is found must bear that out. */
export interface Tie extends Span {
  /** A deed may have been left undone, which a column of statuses would tell. */
  readonly isDeed?: boolean;
  /** It is not true of things that only meet in a third table, as in a loan. */
  readonly isDirect?: boolean;
  /** The query must read something of such a name, */
  readonly needs?: RegExp;
  /** and nothing of such a name. */
  readonly unless?: RegExp;
  /** Each of its figures must be one that the project defines, or a sum, with such a word in its name. */
  readonly figure?: RegExp;
  /** It is part of a roundabout name for this measure. */
  readonly partOf?: Measure;
  /** It speaks of the present, so the rows must have no past. */
  readonly isPresent?: boolean;
}

/** A question whose plain senses are known, and the means to try other words in it. */
export interface Scene {
  readonly words: readonly Word[];
  readonly mentions: readonly Mention[];
  /** The positions of the words that no plain sense explains. */
  readonly loose: readonly number[];
  readonly model: SemanticModel;
  /** The public columns, with the words of their names. */
  readonly columns: () => readonly Column[];
  /** The columns whose names end in words that are the whole name of something else. */
  readonly shadowed: () => Mention[];
  /** The members and values that would cover a position if another word stood there. */
  readonly instead: (at: number, word: string) => Mention[];
  /** The members that go by a name, whether or not the question has it. */
  readonly named: (name: string) => Target[];
}

const targets = ({ mentions }: Scene, isThere: (mention: Mention) => boolean): Target[] =>
  mentions.flatMap((mention) =>
    mention.kind === 'member' && isThere(mention) ? [mention.target] : [],
  );

export const namedFrom = (scene: Scene, at: number) => targets(scene, ({ from }) => from === at);
export const namedUpTo = (scene: Scene, at: number) => targets(scene, ({ to }) => to === at);
export const namedBefore = (scene: Scene, at: number) => targets(scene, ({ to }) => to <= at);

export const wordAt = ({ words }: Pick<Scene, 'words'>, at: number) => words[at]?.folded ?? '';

export const isMetric = (target: Target): target is Measure =>
  target.kind === 'measure' && !target.inferred;

/** The metrics of the project's own that the question names. */
export const metricsIn = (scene: Scene) =>
  mentionsOf(scene, 'member')
    .map(({ target }) => target)
    .filter(isMetric);

export interface Match extends Span {
  readonly text: string;
}

/** The named groups of a pattern, which has the flag `d`, on the words with a space between each two. */
export function matchOf({ words }: Scene, pattern: RegExp): Partial<Record<string, Match>> {
  const said = words.map(({ folded, quote }) => (quote ? '"' : folded)).join(' ');
  const groups = Object.entries<number[] | undefined>(pattern.exec(said)?.indices?.groups ?? {});
  const wordsUpTo = (end = 0) => said.slice(0, end).split(' ').length;
  return Object.fromEntries(
    groups.flatMap(([name, place]) =>
      place
        ? [
            [
              name,
              {
                from: wordsUpTo(place[0]) - 1,
                to: wordsUpTo(place[1]),
                text: said.slice(...place),
              },
            ],
          ]
        : [],
    ),
  );
}

export function columnsOf(model: SemanticModel): Column[] {
  return model.cubes.flatMap((cube) => {
    const own = nameWords(cube.name);
    return cube.dimensions
      .filter((dimension) => cube.public && dimension.public)
      .map((dimension) => ({ dimension, name: nameWords(dimension.name), own }));
  });
}
