import {
  dependenciesOf,
  findCube,
  type AnyMember,
  type Dimension,
  type SemanticModel,
} from '../semantic/index.js';
import { ABBREVIATIONS } from './abbreviations.js';
import { KEYWORD_WORDS, keywordsFor } from './keywords.js';
import { targetOf, mentionsOf, unlinkedWords, type Grounding, type Target } from './mention.js';
import { targetsOf } from './member-names.js';
import { nameWords, singular } from './words.js';

const NAMED = 10;

/** True when two words are likely forms of one, as "hired" and "hire", or "departure" and "dep". */
export function areAkin(said: string, named: string): boolean {
  const word = singular(said);
  if (word === named || ABBREVIATIONS.get(word)?.includes(named)) return true;
  let shared = 0;
  while (shared < word.length && word[shared] === named[shared]) shared++;
  if (shared >= 4 && shared >= Math.min(word.length, named.length) - 2) return true;
  // Names are often run together: "unitprice", "clubmember".
  const [short = '', long = ''] = [word, named].sort((a, b) => a.length - b.length);
  return short.length >= 4 && long.length >= short.length + 2 && long.includes(short);
}

export function wordsNaming({ name, title, synonyms }: Target): string[] {
  return [name, title, ...synonyms].flatMap(nameWords);
}

/** A definition may name a column directly, and so needs that column's traps. */
export function columnsReadBy(
  { sql = '', cube }: Pick<AnyMember, 'sql' | 'cube'>,
  model: SemanticModel,
): Dimension[] {
  const names = sql.split(/\W+/);
  return (
    findCube(model, cube)?.dimensions.filter(
      ({ column }) => column !== undefined && names.includes(column),
    ) ?? []
  );
}

/**
 * Scores every cube and member that a question may need, best first. What it names scores highest;
 * words that name nothing count where they occur, the more so the rarer they are.
 */
export function rankByRelevance(grounding: Grounding, model: SemanticModel): Map<Target, number> {
  const scores = new Map<Target, number>();
  const raise = (target: Target, by: number) => scores.set(target, (scores.get(target) ?? 0) + by);
  for (const mention of mentionsOf(grounding, 'member', 'value')) {
    raise(targetOf(mention), NAMED);
  }

  // A word that is some value, as "timeouts" is an error code, may bear on a metric as well.
  const mentions = grounding.mentions.filter(({ kind }) => kind !== 'value');
  const unlinked = unlinkedWords({ ...grounding, mentions }).flatMap(
    (at) => grounding.words[at]?.folded ?? [],
  );
  const loose = [...new Set(unlinked)].filter(
    (word) => word.length > 2 && !KEYWORD_WORDS.has(word),
  );
  const targets =
    loose.length > 0 ? model.cubes.flatMap(targetsOf).filter((target) => target.public) : [];
  const texts = targets.map((target) => ({
    target,
    names: wordsNaming(target),
    prose: nameWords([target.description ?? '', ...target.traps].join(' ')),
  }));
  for (const word of loose) {
    const inName = texts.filter(({ names }) => names.some((named) => areAkin(word, named)));
    const inProse = texts.filter(({ prose }) => prose.some((named) => areAkin(word, named)));
    for (const { target } of inName) raise(target, 6 / Math.sqrt(inName.length));
    for (const { target } of inProse) raise(target, 2 / inProse.length);
  }

  // "Within a minute" is about some column of time.
  for (const { of } of mentionsOf(grounding, 'unit')) {
    const measuredSo = ({ unit = '' }: Dimension) =>
      keywordsFor(unit).some((each) => each.kind === 'unit' && each.of === of);
    for (const dimension of model.cubes.flatMap(({ dimensions }) => dimensions).filter(measuredSo))
      raise(dimension, 2);
  }

  for (const [target, score] of [...scores]) {
    if (target.kind === 'cube') continue;
    for (const needed of [...dependenciesOf(target, model), ...columnsReadBy(target, model)])
      scores.set(needed, Math.max(scores.get(needed) ?? 0, score / 2));
  }
  return new Map([...scores].filter(([, score]) => score >= 1).sort(([, a], [, b]) => b - a));
}
