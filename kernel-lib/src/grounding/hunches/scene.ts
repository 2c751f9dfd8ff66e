import type { Dimension, SemanticModel } from '../../semantic/index.js';
import type { Mention, Target } from '../mention.js';
import { nameWords, type Word } from '../words.js';

export interface Column {
  readonly dimension: Dimension;
  readonly name: readonly string[];
  /** The words of its cube's name. */
  readonly own: readonly string[];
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
}

const targets = ({ mentions }: Scene, isThere: (mention: Mention) => boolean): Target[] =>
  mentions.flatMap((mention) =>
    mention.kind === 'member' && isThere(mention) ? [mention.target] : [],
  );

export const namedFrom = (scene: Scene, at: number) => targets(scene, ({ from }) => from === at);
export const namedUpTo = (scene: Scene, at: number) => targets(scene, ({ to }) => to === at);
export const namedBefore = (scene: Scene, at: number) => targets(scene, ({ to }) => to <= at);

export const wordAt = ({ words }: Pick<Scene, 'words'>, at: number) => words[at]?.folded ?? '';

export function columnsOf(model: SemanticModel): Column[] {
  return model.cubes.flatMap((cube) => {
    const own = nameWords(cube.name);
    return cube.dimensions
      .filter((dimension) => cube.public && dimension.public)
      .map((dimension) => ({ dimension, name: nameWords(dimension.name), own }));
  });
}
