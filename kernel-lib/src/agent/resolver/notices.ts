import { typedText, unlinkedWords, type Grounding } from '../../grounding/index.js';
import type { Reading } from './resolve.js';

/** Says what was made of each word that names nothing in the data, and of an open "most". */
export function noticesOf({ used, query, request }: Reading, grounding: Grounding): string[] {
  const loose = unlinkedWords(grounding);
  const guesses = used.flatMap((mention) => {
    const said = `“${typedText(grounding, mention)}”`;
    if (mention.kind === 'rank' && mention.usual && mention.usual === request.ranking?.by?.target)
      return `Ranked by ${mention.usual.title.toLowerCase()}.`;
    if (mention.kind !== 'member') return [];
    const { target, from, to } = mention;
    const isUnnamed =
      target.kind === 'measure' &&
      !grounding.mentions.some((it) => it.kind === 'member' && it.target === target);
    return isUnnamed || loose.some((at) => from <= at && at < to)
      ? `Read ${said} as “${target.title.toLowerCase()}”.`
      : [];
  });
  const { ranking, plural } = request;
  if (!ranking || ranking.count !== undefined || ranking.skip || !plural) return guesses;
  const kept = query.limit
    ? 'Only first place is shown, with any that tie'
    : 'All are shown, in order';
  return [...guesses, `${kept}. For a set number, ask for “the top 5”.`];
}
