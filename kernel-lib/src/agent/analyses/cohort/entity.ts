import { mentionsOf, nameWords, singular } from '../../../grounding/index.js';
import type { Grounding, Span, Target } from '../../../grounding/index.js';
import type { Cube, Dimension, SemanticModel } from '../../../semantic/index.js';
import { askBack } from '../declined.js';
import { countedBy } from '../statistics/per-thing.js';

const MOST_CHOICES = 6;
const IDENTIFIER = /^(id|uuid|token|key)$/;
const PEOPLE = /^(user|customer|client|visitor|account|member|subscriber|person|player|patient)$/;

/** Words that name who is followed over time, and the dimension that tells them apart. */
interface NamedEntity extends Span {
  readonly id: Dimension;
}

/** "User" for `user_id`, or for the key of `users`. */
function entityName(id: Dimension): string | undefined {
  const words = nameWords(id.name);
  if (id.primaryKey) return nameWords(id.cube).join(' ');
  if (words.length > 1 && IDENTIFIER.test(words.at(-1) ?? '')) return words.slice(0, -1).join(' ');
  return PEOPLE.test(words.join(' ')) ? words.join(' ') : undefined;
}

function keyOf({ dimensions }: Cube): Dimension | undefined {
  const [key, ...more] = dimensions.filter(({ primaryKey }) => primaryKey);
  return more.length === 0 ? key : undefined;
}

function idOf(target: Target | undefined, model: SemanticModel): Dimension | undefined {
  if (target?.kind === 'cube') return keyOf(target);
  if (target?.kind === 'measure') {
    const thing = countedBy(target, model);
    return thing?.kind === 'dimension' ? thing : idOf(thing, model);
  }
  return target?.kind === 'dimension' && entityName(target) ? target : undefined;
}

function identifiers({ cubes }: SemanticModel): Dimension[] {
  const ids = cubes.flatMap((cube) =>
    cube.dimensions.filter((each) => (each.primaryKey ? each === keyOf(cube) : each.public)),
  );
  return ids.filter(entityName);
}

/** In the order of the words. For the same words, a table's own key comes first. */
export function namedEntities(grounding: Grounding, model: SemanticModel): NamedEntity[] {
  const mentioned = mentionsOf(grounding, 'member').flatMap(({ target, from, to }) => {
    const id = idOf(target, model);
    return id ? [{ id, from, to }] : [];
  });
  const longer = mentionsOf(grounding, 'member', 'value', 'quoted').filter(
    ({ from, to }) => to > from + 1,
  );
  const ids = identifiers(model);
  const spelt = grounding.words.flatMap(({ folded }, from) =>
    longer.some((span) => span.from <= from && from < span.to)
      ? []
      : ids
          .filter((id) => entityName(id) === singular(folded))
          .map((id) => ({ id, from, to: from + 1 })),
  );
  return [...mentioned, ...spelt].sort(
    (a, b) => a.from - b.from || Number(b.id.primaryKey) - Number(a.id.primaryKey),
  );
}

/** Who is meant when nobody is named: the one kind of person among those that fit, or the one thing. */
export function likelyEntity(
  model: SemanticModel,
  fits: (id: Dimension) => boolean,
  question: string,
): Dimension | undefined {
  const ids = identifiers(model)
    .filter(fits)
    .sort((a, b) => Number(b.primaryKey) - Number(a.primaryKey));
  const people = ids.filter((id) => PEOPLE.test(entityName(id) ?? ''));
  const likely = people.length > 0 ? people : ids;
  const names = [...new Set(likely.map((id) => entityName(id) ?? ''))];
  if (names.length > 1)
    askBack(
      'Who should be counted?',
      endedWith(
        question,
        names.map((name) => `of ${name}`),
      ),
    );
  return likely[0];
}

/** The question with each of these endings, as choices. */
export function endedWith(question: string, endings: readonly string[]): string[] {
  const start = question.replace(/[?.!\s]+$/, '');
  return endings.slice(0, MOST_CHOICES).map((ending) => `${start} ${ending}`);
}
