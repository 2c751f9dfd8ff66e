import {
  isKind,
  namesAnAmount,
  singular,
  type Grounding,
  type Mention,
  type Target,
} from '../../grounding/index.js';
import type { Lattice } from './parser.js';

const ONLY_YEARS =
  /^((between|and|from|to|the year|before|after|since|until|through|up to|\d{4}) ?)+$/;

const targetOf = (mention: Mention) => (mention.kind === 'member' ? mention.target : undefined);
const isDefined = (target?: Target) =>
  (target?.kind === 'measure' || target?.kind === 'segment') && !target.inferred;

/** The mentions that the grammar may use, by the word at which they start. */
export function latticeOf({ words, mentions, hunches }: Grounding): Lattice {
  const isSpeltExactly = (mention: Mention) =>
    targetOf(mention)?.name.toLowerCase() === words[mention.from]?.folded;

  const outranks = (rival: Mention, mention: Mention): boolean => {
    const [winner, loser] = [targetOf(rival), targetOf(mention)];
    // "Stores" are not the numbers that stand for them.
    if (winner?.kind === 'cube')
      return loser?.kind === 'dimension' && loser.type === 'number' && !namesAnAmount(winner);
    // A table may have both `engine` and `engines`.
    if (winner?.kind === 'dimension' && loser?.kind === 'dimension') {
      return winner.cube === loser.cube && isSpeltExactly(rival) && !isSpeltExactly(mention);
    }
    // "Dropped" is what the project says it is, unless the column that holds the word is named.
    if (isDefined(winner))
      return (
        mention.kind === 'value' &&
        !mentions.some(
          (it) =>
            targetOf(it) === mention.dimension &&
            it.to <= mention.from &&
            it.to >= mention.from - 1,
        )
      );
    return rival.kind === 'value' && isKind(mention, 'aside', 'filler', 'link');
  };

  const shown = mentions.filter((mention) =>
    mentions.every((other) => {
      if (other.from > mention.from || other.to < mention.to) return true;
      const isLonger = other.to - other.from > mention.to - mention.from;
      return isLonger ? !hidesItsParts(other) : !outranks(other, mention);
    }),
  );
  const verbs = (hunches?.ties ?? []).map(({ from, to }) => ({ kind: 'aside', from, to }) as const);
  // What we spend is not what our customers do.
  const isOurs = (mention: Mention) =>
    /^(we|our) spen(d|ding|t)$/.test(
      `${words[mention.from - 1]?.folded} ${words[mention.from]?.folded}`,
    ) && /revenue|sale/i.test(targetOf(mention)?.name ?? '');
  // "I need the orders" asks for them, but shops that need staff do not have them.
  const isTheirWish = ({ kind, from }: Mention) =>
    kind === 'filler' &&
    /^(want|need|know|would)$/.test(words[from]?.folded ?? '') &&
    !/^(i|we)$/.test(words[from - 1]?.folded ?? '') &&
    mentions.some((thing) => thing.to <= from && isKind(thing, 'member', 'value'));
  // "What products do we have" lists them, though their count goes by the same name.
  const isAskedFor = (mention: Mention) =>
    targetOf(mention)?.kind === 'measure' &&
    /^(what|which)$/.test(words[mention.from - 1]?.text.toLowerCase() ?? '') &&
    shown.some(
      (it) => it.from === mention.from && it.to === mention.to && targetOf(it)?.kind === 'cube',
    );
  const usable = [...shown, ...(hunches?.mentions ?? []), ...verbs].filter(
    (it) => !isOurs(it) && !isTheirWish(it) && !isAskedFor(it),
  );
  const withWords = usable.map((mention) => {
    const said = words.slice(mention.from, mention.to).map(({ folded }) => folded);
    const last = said.find((it) => /^(reason|cause)s?$/.test(it)) ?? said.at(-1) ?? '';
    return { ...mention, said: said.join(' '), plural: singular(last) !== last };
  });
  return words.map((_, at) => withWords.filter(({ from }) => from === at));
}

function hidesItsParts(mention: Mention): boolean {
  // Years may be plain numbers.
  if (mention.kind === 'period') return !ONLY_YEARS.test(mention.range.phrase);
  // In "revenue from returned orders" the name of a count describes rows.
  const target = targetOf(mention);
  if (target?.kind === 'measure')
    return !(target.type === 'count' && (target.filters.length > 0 || !target.inferred));
  // In "over 50 and below 60", "and below" is not one phrase.
  return !isKind(mention, 'sort', 'quoted', 'relation', 'bound');
}
