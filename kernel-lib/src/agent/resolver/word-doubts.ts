import {
  mentionsOf,
  namesOwnFigure,
  nameWords,
  PEOPLE,
  singular,
  typedText,
} from '../../grounding/index.js';
import type { Grounding, Mention } from '../../grounding/index.js';
import { cubeOf, type SemanticModel } from '../../semantic/index.js';
import { PLACE } from './filter-doubts.js';
import type { Request } from './request.js';

const OF_PEOPLE = /^(billing|home|shipping|mailing|delivery|residence|user|customer|client)$/;
const LEADS_TO_PERIOD =
  /^(compar|relative|change|switch|narrow|limit|restrict|filter|set$|back$|from$|dat)/;

/** True if a word of the request may well mean something else. */
export function isDoubtfullyWorded(
  { conditions, operands, says }: Request,
  used: readonly Mention[],
  grounding: Grounding,
  { cubes }: SemanticModel,
): boolean {
  // "Orders placed" may or may not mean the status of that name.
  const isVerb = ({ kind, from, to }: Mention) =>
    kind === 'value' &&
    mentionsOf(grounding, 'aside').some((verb) => verb.from === from && verb.to === to);
  // Beside a column `store_id`, "by store" groups, though a channel is called "store".
  const isGroup = ({ kind, from, to }: Mention) =>
    kind === 'value' &&
    /^(by|per|each)$/.test(grounding.words[from - 1]?.folded ?? '') &&
    cubes
      .flatMap(({ dimensions }) => dimensions)
      .some(({ name }) =>
        `${nameWords(name).join(' ')} `.startsWith(
          `${nameWords(typedText(grounding, { from, to })).join(' ')} `,
        ),
      );
  const countsFigure = operands.some(({ quantity, target }) => {
    const cube = cubes.find(({ name }) => name === cubeOf(target));
    const isCount =
      quantity.aggregate?.startsWith('count') ??
      (target.kind === 'measure' && target.inferred && target.type === 'count');
    return (
      isCount && cube !== undefined && namesOwnFigure(cube) && says.has(cube.name.toLowerCase())
    );
  });
  // "Users in London" are not those of a server there.
  const isOthersPlace = (mention: Mention) => {
    if (mention.kind !== 'value') return false;
    const [owner = '', place = ''] = nameWords(mention.dimension.name).slice(-2);
    const before = grounding.words.slice(0, mention.from).map(({ folded }) => singular(folded));
    return (
      PLACE.test(place) &&
      !OF_PEOPLE.test(owner) &&
      !before.includes(owner) &&
      !before.includes('to') &&
      before.some((word) => PEOPLE.test(word) && word !== owner) &&
      !PEOPLE.test(nameWords(mention.dimension.cube).at(-1) ?? '')
    );
  };
  if (used.some(isOthersPlace) && conditions.some(({ named }) => !named)) return true;
  // "Sales to June" may run up to then, and from no stated day.
  const isOpenEnded = ({ kind, from }: Mention) =>
    kind === 'period' &&
    grounding.words[from - 1]?.folded === 'to' &&
    !grounding.words.slice(0, from).some(({ folded }) => LEADS_TO_PERIOD.test(folded));
  if (used.some(isOpenEnded)) return true;
  // "How many devices" does not ask how many types of device there are.
  const countsKinds = operands.some(
    ({ quantity, target }) =>
      quantity.aggregate === 'count_distinct' &&
      nameWords(target.name).length > 1 &&
      nameWords(target.name).at(-1) === 'type',
  );
  if (
    countsKinds &&
    ![...says].some((word) => /type|^(kinds?|different|distinct|unique)$/.test(word))
  )
    return true;
  if (countsFigure && !says.has('rows') && !says.has('records')) return true;
  return conditions.some(
    ({ named, isTacit, target }) =>
      (!named && (used.some(isVerb) || used.some(isGroup))) ||
      (isTacit && grounding.spelledBlanks?.some((column) => column === target)),
  );
}
