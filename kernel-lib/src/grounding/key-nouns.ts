import type { SemanticModel } from '../semantic/index.js';
import { unlinkedWords, type Grounding } from './mention.js';
import { nameWords, singular } from './words.js';

const GROUPS = /^(by|per|each)$/;
const COUNTS = /(?:\b(?:number|count) of |\b(how many ))?(?:\b(?:distinct|unique) )?$/i;

/** The places of words, such as "users", for which the data has no table but a column `user_id`. */
export function keyNouns(grounding: Grounding, { cubes }: SemanticModel): number[] {
  const nouns = cubes
    .flatMap((cube) => (cube.public ? cube.dimensions : []))
    .filter((each) => each.public && !each.primaryKey)
    .flatMap(({ name }) => /^(\S+) id$/.exec(nameWords(name).join(' '))?.[1] ?? []);
  const unlinked = unlinkedWords(grounding);
  const { words, mentions } = grounding;
  // "By store" groups, even where a channel is called "store".
  const isGroup = (at: number) =>
    GROUPS.test(words[at - 1]?.folded ?? '') &&
    !mentions.some(({ kind, from, to }) => kind === 'member' && from <= at && at < to);
  return words.flatMap(({ folded, quote }, at) =>
    nouns.includes(singular(folded)) && !quote && (unlinked.includes(at) || isGroup(at)) ? at : [],
  );
}

/** The question with the column named for each of those words. In the plural, they are counted. */
export function withKeysNamed(grounding: Grounding, model: SemanticModel): string {
  const { words, question } = grounding;
  return keyNouns(grounding, model).reduceRight((text, at) => {
    const { start = 0, end = 0, folded = '' } = words[at] ?? {};
    const [before, key] = [text.slice(0, start), `${singular(folded)} id`];
    if (folded === singular(folded) || GROUPS.test(words[at - 1]?.folded ?? ''))
      return before + key + text.slice(end);
    const counted = before.replace(COUNTS, (_, asks?: string) => asks ?? 'number of ');
    return `${counted}distinct ${key}s${text.slice(end)}`;
  }, question);
}
