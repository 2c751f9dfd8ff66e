import type { Mention, Span } from './mention.js';
import { nameWords, singular, type Word } from './words.js';

const coincides = (one: Span, other: Span) => one.from === other.from && one.to === other.to;

/** Drops the values that a question's words spell and that nobody would mean by them. */
export function withoutFarFetched(mentions: readonly Mention[], words: readonly Word[]): Mention[] {
  const said = words.map(({ folded }) => singular(folded));
  return mentions.filter((value) => {
    if (value.kind !== 'value') return true;
    const { dimension } = value;
    if (mentions.some((it) => it.kind === 'member' && it.target === dimension)) return true;
    return !mentions.some((rival) => {
      if (!coincides(rival, value)) return false;
      // "Users" are what the project says they are, whatever a column calls "user".
      if (rival.kind === 'member') return rival.target.kind === 'measure' && !rival.target.inferred;
      if (rival.kind !== 'value' || rival.stored.length === 0 || value.stored.length > 0)
        return false;
      // A country that users are in is no missing server country, unless servers come up.
      const plain = nameWords(rival.dimension.name);
      const own = nameWords(dimension.name);
      return (
        rival.dimension.cube === dimension.cube &&
        own.slice(-plain.length).join() === plain.join() &&
        !said.some((word) => word === 'to' || own.slice(0, -plain.length).includes(word))
      );
    });
  });
}
