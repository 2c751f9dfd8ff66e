import type { Dimension } from '../../semantic/index.js';
import { spansOf, type Mention, type Span } from '../mention.js';
import { nameWords, singular } from '../words.js';
import { matchOf, wordAt, type Scene } from './scene.js';

const ASKED_BY_HOW = new Map(Object.entries({ old: 'age', tall: 'height', heavy: 'weight' }));

const member = (target: Dimension, span: Span, partial = false): Mention => ({
  kind: 'member',
  target,
  partial,
  ...span,
});

const root = (word: string) =>
  singular(word)
    .replace(/(?<=...)(ed|ing|al|ure|e)$/, '')
    .replace(/(.)\1$/, '$1');
const bag = (words: readonly string[]) =>
  words
    .filter((word) => word !== 'of')
    .map(root)
    .sort()
    .join(' ');

/** "Arrival date" for date_arrived, "years old" for an age, "signed up" for a signup date. */
export function rewordings(scene: Scene): Mention[] {
  return [...spansOf(scene.words, 3)].flatMap((span) => {
    const words = scene.words.slice(span.from, span.to);
    if (!scene.loose.some((at) => span.from <= at && at < span.to)) return [];
    if (words.some(({ quote }) => quote)) return [];
    const said = words.map(({ folded }) => folded);
    const [phrase, key] = [said.join(' '), bag(said)];
    const start = said[0]?.slice(0, 3) ?? '';
    const isReworded = (name: readonly string[]) =>
      said.length > 1 && name.some((word) => word.startsWith(start)) && bag(name) === key;
    const event =
      phrase === 'born' ? 'birth' : /^(\w+)ed (up|in|out)$/.exec(phrase)?.slice(1).join('');
    return scene.columns().flatMap(({ dimension, name }): Mention[] => {
      const isJoining = /^(joined|registered)$/.test(phrase) && name.includes('signup');
      if (isJoining || (event && name.some((word) => word === event || word === `${event}date`)))
        return [{ kind: 'relation', dimension, ...span }];
      const isMeant =
        (isReworded(name) && !said.includes('of')) ||
        (phrase === 'years old' && name.join() === 'age') ||
        (phrase === 'size' && name.join() === 'byte') ||
        (said[0] === 'how' &&
          said.length === 2 &&
          ASKED_BY_HOW.get(said[1] ?? '') === name.join()) ||
        (/^(length|duration)$/.test(phrase) && /^(millisecond|second|minute)$/.test(name.join()));
      return isMeant ? [member(dimension, span)] : [];
    });
  });
}

/** "Origin warehouse" is the origin, and "brand names" are what the column brand holds. */
export function longerNames(scene: Scene): Mention[] {
  return scene.mentions.flatMap((mention) => {
    if (mention.kind !== 'member' || mention.target.kind !== 'dimension') return [];
    const { target, from, to } = mention;
    const isTaken = scene.mentions.some((other) => other.from < to && other.to > to);
    if (target.type !== 'string' || isTaken || mention.partial) return [];
    const parents = (scene.model.cubes.find(({ name }) => name === target.cube)?.joins ?? [])
      .filter(({ sql }) => sql.split(/\W+/).includes(target.column ?? ''))
      .map((join) => nameWords(join.to).join());
    const next = singular(wordAt(scene, to));
    const isPlain =
      parents.length === 0 && !/^(id|code|name)$/.test(nameWords(target.name).at(-1) ?? '');
    return parents.includes(next) || (next === 'name' && isPlain)
      ? [member(target, { from, to: to + 1 }, true)]
      : [];
  });
}

const TRAVEL = [
  [/^((depart|leav)(e|es|s|ed|ing)?|left)$/, /^(origin|source|from|departure)$/],
  [/^(arriv|land)(e|es|s|ed|ing)?$/, /^(dest|destination|to|arrival)$/],
] as const;

/** What "leaves from Lyon" has Lyon for its origin. */
export function travels(scene: Scene): Mention[] {
  return scene.loose.flatMap((from) => {
    const [, end] = TRAVEL.find(([verb]) => verb.test(wordAt(scene, from))) ?? [];
    return (end ? scene.columns() : []).flatMap(({ dimension, name }): Mention[] =>
      dimension.type === 'string' && end?.test(name[0] ?? '')
        ? [{ kind: 'relation', dimension, from, to: from + 1 }]
        : [],
    );
  });
}

const PERSONS = /^(person|customer|client|user|member|employee|student|patient|citizen|contact)$/;

/** Where no table lists them, "people" are a population. */
export function inhabitants(scene: Scene): Mention[] {
  const said = scene.loose.filter((at) =>
    /^(people|inhabitants|residents)$/.test(wordAt(scene, at)),
  );
  if (said.length === 0) return [];
  if (scene.model.cubes.some(({ name }) => nameWords(name).some((word) => PERSONS.test(word))))
    return [];
  return said.flatMap((from) => {
    const isCounted =
      /^(many|of|most|fewest)$/.test(wordAt(scene, from - 1)) ||
      /^\d/.test(wordAt(scene, from - 1));
    return isCounted
      ? scene.instead(from, 'population').filter(({ kind }) => kind === 'member')
      : [];
  });
}

/** "The reason for failures" is the failure reason, and what "took 5 seconds to connect" has that time to connect. */
export function turnedNames(scene: Scene): Mention[] {
  const { turned, head, owner } = matchOf(
    scene,
    /\b(?<turned>(?<head>reason|cause)s? (?:for|of|behind) (?<owner>\w+))/d,
  );
  const { took, deed } = matchOf(
    scene,
    /\b(?<took>took|take|takes|taking) (?:\S+ ){2,4}(?<deed>to \w+)/d,
  );
  const { wait, verb } = matchOf(
    scene,
    /\b(?<wait>(?:amount of )?time (?:it takes|it took|taken) to (?<verb>\w+))/d,
  );
  const columns = (name: string, { from, to }: Span) =>
    scene.named(name).flatMap((it) => (it.kind === 'dimension' ? member(it, { from, to }) : []));
  const times = took && deed ? columns(`time ${deed.text}`, took) : [];
  return [
    ...(turned ? columns(`${owner?.text} ${head?.text}`, turned) : []),
    ...(wait ? columns(`time to ${verb?.text}`, wait) : []),
    ...(deed && times[0]
      ? [...times, { kind: 'filler', from: deed.from, to: deed.to } as const]
      : []),
  ];
}
