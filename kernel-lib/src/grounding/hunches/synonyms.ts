import type { Mention } from '../mention.js';
import { singular } from '../words.js';
import { wordAt, type Scene } from './scene.js';

/** Only words for the very same thing: a vehicle need not be a car, nor an item a product. */
const SYNONYMS = [
  'store shop',
  'customer client',
  'employee worker staff',
  'supplier vendor',
  'company firm',
  'manufacturer maker',
  'country nation',
  'city town',
  'salary pay',
  'movie film',
  'song track',
  'author writer',
  'doctor physician',
  'teacher instructor',
  'student pupil',
  'plane airplane aeroplane aircraft',
  'airline carrier',
  'trip ride journey',
  'phone telephone',
  'gender sex',
  'surname lastname',
  'postcode zipcode postalcode',
  'altitude elevation',
  'type kind',
  'nationality citizenship',
  'name title',
  'enrolment enrollment registration',
  'program programme',
  'color colour',
  'spend spent',
  'person folk',
].map((group) => group.split(' '));

/** Verbs that name their column before a comparison, as in "earn more than". */
const IMPLIED = [
  [/^(cost|costing|priced)$/, 'price'],
  [/^(earn|earning)$/, 'salary'],
  [/^(last|lasted|lasting)$/, 'duration'],
  [/^(weigh|weighing)$/, 'weight'],
] as const;

export function synonyms(scene: Scene): Mention[] {
  if (scene.loose.length === 0) return [];
  const hasCosts = scene.columns().some(({ name }) => name.includes('cost'));
  return scene.loose.flatMap((at) => {
    const said = singular(wordAt(scene, at));
    const isCompared = scene.mentions.some(
      ({ kind, from }) => kind === 'compare' && from === at + 1,
    );
    const implied: string[] = IMPLIED.flatMap(([forms, name]) =>
      isCompared && forms.test(said) && !(said.startsWith('cost') && hasCosts) ? [name] : [],
    );
    // The people who sign up are the customers.
    const joins = said === 'person' && /^(signed|registered|joined)$/.test(wordAt(scene, at + 1));
    if (joins) implied.push('customers');
    // Those on a plan are its users.
    const followsPlan = scene.mentions.some(
      (it) =>
        it.kind === 'value' && it.to === at && /plan|tier|subscription/i.test(it.dimension.name),
    );
    if (followsPlan && /^(subscriber|account|customer|member)$/.test(said))
      return scene.instead(at, 'users').filter(({ kind }) => kind === 'member');
    const others =
      SYNONYMS.find((group) => group.includes(said) && !joins) ??
      (said === 'aged' ? ['age'] : implied);
    return others
      .flatMap((other) => scene.instead(at, other))
      .filter(({ kind }) => kind === 'member');
  });
}
