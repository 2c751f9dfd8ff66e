import { groupBy } from '../../protocol/index.js';
import { GRAINS } from '../keyword-table.js';
import { mentionsOf, spansOf, type Mention, type Target } from '../mention.js';
import { CHAT_PHRASES } from './chat-phrases.js';
import { COMPARING_PHRASES } from './comparing-phrases.js';
import { isOfType } from './places.js';
import { QUERY_PHRASES } from './query-phrases.js';
import { matchOf, namedBefore, wordAt, type Scene } from './scene.js';

const ENTRIES = [...QUERY_PHRASES, ...CHAT_PHRASES, ...COMPARING_PHRASES];
const BY_PHRASE = groupBy(
  ENTRIES.flatMap(([phrases, ...sense]) =>
    phrases.split(', ').map((phrase) => [phrase, ...sense] as const),
  ),
  ([phrase]) => phrase,
);

/** "In 2024 or 2025" is one stretch of days. */
export function adjoiningPeriods(scene: Scene): Mention[] {
  // Beside a column of years, they are read as its numbers.
  const isOfYears = (target: Target) => isOfType('number')(target) && /year/i.test(target.name);
  if (namedBefore(scene, scene.words.length).some(isOfYears)) return [];
  const periods = mentionsOf(scene, 'period').filter(({ range }) => !range.yearless);
  return periods.flatMap((first) =>
    periods.flatMap(({ range, from, to }): Mention[] => {
      const adjoins = range.from !== undefined && range.from === first.range.before;
      if (!adjoins || from !== first.to + 1 || wordAt(scene, first.to) !== 'or') return [];
      const phrase = `${first.range.phrase} to ${range.phrase}`;
      const whole = { phrase, from: first.range.from, before: range.before };
      return [{ kind: 'period', range: whole, from: first.from, to }];
    }),
  );
}

/** "In each of the last 6 months" is by month. */
export function eachOfPeriod(scene: Scene): Mention[] {
  const { each, unit } = matchOf(
    scene,
    /\b(?<each>(?:for |in )?each of) (?:the )?(?:last|past|previous) \w+ (?:full )?(?<unit>\w+)s\b/d,
  );
  const grain = GRAINS.find((it) => it === unit?.text);
  return each && grain ? [{ kind: 'every', grain, from: each.from, to: each.to }] : [];
}

/** "The word sea" needs no quotation marks. */
export function unquotedPieces(scene: Scene): Mention[] {
  return scene.words.flatMap(({ text, quote }, from): Mention[] =>
    !quote &&
    /^(word|substring|letter)$/.test(wordAt(scene, from - 1)) &&
    (scene.loose.includes(from) || from === scene.words.length - 1)
      ? [{ kind: 'quoted', text, from, to: from + 1 }]
      : [],
  );
}

/** Phrases that mean one thing only in their place. */
export function placedPhrases(scene: Scene): Mention[] {
  return [...spansOf(scene.words, 6)].flatMap((span) => {
    const said = scene.words.slice(span.from, span.to);
    const phrase = said.map(({ folded }) => folded).join(' ');
    const isNamed = scene.mentions.some(
      ({ kind, from, to }) =>
        /^(member|value|period)$/.test(kind) && from <= span.from && span.from < to,
    );
    if (isNamed || said.some(({ quote }) => quote)) return [];
    return (BY_PHRASE.get(phrase) ?? []).flatMap(([, meaning, place]) =>
      (place?.(scene, span) ?? true) ? [{ ...meaning, ...span }] : [],
    );
  });
}
