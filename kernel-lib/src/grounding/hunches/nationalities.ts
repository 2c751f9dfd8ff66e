import { cubeOf } from '../../semantic/index.js';
import { holdsCountries } from '../countries.js';
import type { Mention } from '../mention.js';
import { singular } from '../words.js';
import { namedFrom, wordAt, type Scene } from './scene.js';

const NATIONALITIES = new Map(
  Object.entries({
    american: 'USA',
    belgian: 'Belgium',
    british: 'GBR',
    canadian: 'Canada',
    chinese: 'China',
    danish: 'Denmark',
    dutch: 'Netherlands',
    finnish: 'Finland',
    french: 'France',
    greek: 'Greece',
    irish: 'Ireland',
    japanese: 'Japan',
    mexican: 'Mexico',
    norwegian: 'Norway',
    pakistani: 'Pakistan',
    polish: 'Poland',
    portuguese: 'Portugal',
    spanish: 'Spain',
    swedish: 'Sweden',
    swiss: 'Switzerland',
    turkish: 'Turkey',
  }),
);
/** French books, teachers and restaurants need not be from France. */
const NATIONALS =
  /^(customer|client|user|guest|member|employee|person|author|artist|singer|player|supplier|company)$/;

export function nationalities(scene: Scene): Mention[] {
  return [...scene.words.keys()].flatMap((at) => {
    const country = NATIONALITIES.get(wordAt(scene, at));
    if (!country || !NATIONALS.test(singular(wordAt(scene, at + 1)))) return [];
    const owners = namedFrom(scene, at + 1).map(cubeOf);
    return scene
      .instead(at, country)
      .filter(
        (found) =>
          found.kind === 'value' &&
          found.stored.length > 0 &&
          holdsCountries(found.dimension) &&
          owners.includes(found.dimension.cube),
      );
  });
}
