import { keywordsFor } from '../keywords.js';
import type { Mention } from '../mention.js';
import { nameWords, singular } from '../words.js';
import { namedFrom, wordAt, type Scene } from './scene.js';

const PLACE = /^(country|city|state|region)$/;

/** In "to servers in Germany" and "the Frankfurt servers", the place is the server's. */
export function qualifiedValues(scene: Scene): Mention[] {
  return scene.mentions.flatMap((mention): Mention[] => {
    if (mention.kind !== 'value') return [];
    const name = nameWords(mention.dimension.name);
    const [qualifier, place = ''] = name;
    const isOwner = (at: number) => PLACE.test(place) && qualifier === singular(wordAt(scene, at));
    const isFree = (at: number) => namedFrom(scene, at).every(({ kind }) => kind === 'dimension');
    const { from, to } = mention;
    const follows =
      wordAt(scene, from - 1) === 'in' &&
      isOwner(from - 2) &&
      isFree(from - 2) &&
      keywordsFor(wordAt(scene, from - 3)).some(({ kind }) => kind === 'link');
    if (follows) return [{ ...mention, from: from - 2 }];
    // "Android devices" are whatever runs Android.
    const runsIt =
      /^(platform|os)$/.test(name.join()) &&
      /^(device|machine|app|client)$/.test(singular(wordAt(scene, to)));
    const isAsked =
      /^(many|which|of)$/.test(wordAt(scene, from - 1)) &&
      !/^(rate|time)$/.test(wordAt(scene, from - 2));
    return (isOwner(to) || runsIt) && isFree(to) && !isAsked ? [{ ...mention, to: to + 1 }] : [];
  });
}
