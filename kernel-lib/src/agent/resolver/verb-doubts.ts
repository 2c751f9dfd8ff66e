import {
  EVENT,
  isKind,
  nameWords,
  PEOPLE,
  type Grounding,
  type Span,
  type Tie,
} from '../../grounding/index.js';
import { cubeOf, findCube, findMember, flattened, joinPath } from '../../semantic/index.js';
import type { Cube, JoinStep, Quantity, SemanticModel } from '../../semantic/index.js';
import type { Reading } from './resolve.js';

const PROGRESS = /status|cancel|stage/i;
const MAKER = /^(manufacturer|maker|builder|producer|author|artist|director|company|brand)$/;
/** A name that tells what its bearer did, which is not to use things. */
const ROLE = /^(?!order|number|user|customer|member|semester|quarter|colou?r)\w{3,}(er|or|ist)$/;
/** In "did Ann give", these do not ask to be shown something. */
const REQUEST = /^(find|give|show|tell|list|display|plot|chart|pull|compute|calculate)$/;

/** What a query reads. */
interface Reach {
  readonly names: readonly string[];
  readonly cubes: readonly Cube[];
  readonly steps: readonly JoinStep[];
  readonly figures: readonly Quantity[];
}

/** Whether each verb that a reading passed over says no more than the query does. */
export function bearsOutVerbs(
  reading: Reading,
  grounding: Grounding,
  model: SemanticModel,
): boolean {
  const { query, used } = reading;
  const { measures, dimensions, filters = [] } = flattened(query);
  const members = [...query.measures, ...dimensions, ...filters, ...measures].map(
    ({ member }) => member,
  );
  const [base = '', ...others] = members.map((member) => member.split('.')[0] ?? '');
  const steps = others.flatMap((other) => joinPath(model, base, other)?.steps ?? []);
  const cubes = [base, ...steps.map(({ to }) => to)].flatMap((it) => findCube(model, it) ?? []);
  const names = [...members, ...cubes.map(({ name }) => name)].flatMap((name) =>
    name.split('.').flatMap(nameWords),
  );
  const reach = { names, cubes, steps, figures: query.measures };

  const ties = grounding.hunches?.ties ?? [];
  const passed = ties.filter(
    (tie) => !used.some(({ kind, from, to }) => kind !== 'aside' && from < tie.to && tie.from < to),
  );
  const held = passed.filter((tie) => holds(tie, reading, reach, grounding, model));
  // Of a word's several senses, one is enough.
  const isAccountedFor = (at: number) =>
    held.some(({ from, to }) => from <= at && at < to) ||
    grounding.mentions.some(
      (it) => isKind(it, 'aside', 'link', 'filler') && it.from <= at && at < it.to,
    );
  return (
    passed.every(({ from, to }) =>
      grounding.words.slice(from, to).every((_, extra) => isAccountedFor(from + extra)),
    ) && littleVerbsHold(reading, reach, grounding, model)
  );
}

const isDefined = ({ member }: Quantity, model: SemanticModel) => {
  const found = findMember(model, member);
  return found?.kind === 'measure' && !found.inferred;
};

function holds(
  tie: Tie,
  reading: Reading,
  reach: Reach,
  { words }: Grounding,
  model: SemanticModel,
): boolean {
  const { figures, cubes } = reach;
  const { figure, partOf, isPresent } = tie;
  if (partOf) return figures.some(({ member }) => member === partOf.path);
  if (isPresent)
    return cubes
      .slice(0, 1)
      .every((cube) => hasNoPast(cube, words[tie.to - 1]?.folded === 'today', reading));
  if (!figure) return onlyTies(tie, reading, reach);
  const fits = (it: Quantity) =>
    (isDefined(it, model) || !figure.test('')) &&
    it.aggregate !== 'count' &&
    nameWords(it.member.split('.').at(-1) ?? '').some((word) => figure.test(word));
  return figures.length > 0 && figures.every(fits);
}

/** Today's stock has no dates, and "the customers that we have now" only those on which they joined. */
function hasNoPast(
  { timeDimension, dimensions, inferred }: Cube,
  isToday: boolean,
  { request }: Reading,
): boolean {
  if (inferred)
    return !dimensions.some(
      ({ type, name }) =>
        type === 'time' || type === 'boolean' || /status|year|date|current|active/i.test(name),
    );
  if (!timeDimension) return true;
  return (
    !isToday &&
    request.says.has('have') &&
    /\..*(sign_?up|regist|join)/i.test(timeDimension) &&
    !dimensions.some(
      ({ type, path, name }) =>
        (type === 'time' && path !== timeDimension) || /status|active/i.test(name),
    )
  );
}

function onlyTies(
  { isDeed, isDirect, needs, unless }: Tie,
  { query, request }: Reading,
  { names, cubes, steps }: Reach,
): boolean {
  const hasProgress = cubes.some(({ dimensions }) =>
    dimensions.some(({ name }) => PROGRESS.test(name)),
  );
  const goesThroughLink =
    steps.some(
      ({ relationship }, at) =>
        relationship === 'many_to_one' && steps[at - 1]?.relationship === 'one_to_many',
    ) && !names.some((name) => /^(has?|own|owned|owner|ownership)$/.test(name));
  // Those who work for Nancy are not the employees called Nancy.
  const namesItself = request.conditions.some(
    ({ target }) =>
      cubeOf(target) === cubes[0]?.name &&
      (/^(first|last|full|sur)?_?name$/i.test(target.name) ||
        (target.kind === 'dimension' && cubes[0].labelDimension === target.path)),
  );
  // "Which country is Delta affiliated with?" asks for a column of the thing that is named.
  const asksOfOne =
    !request.entity &&
    request.operands.length === 0 &&
    !isDeed &&
    !needs &&
    !query.dimensions.some(({ member }) => /name$/i.test(member));
  return (
    (!namesItself || asksOfOne) &&
    !(isDirect && goesThroughLink) &&
    !(isDeed && hasProgress) &&
    (!needs || names.some((name) => needs.test(name))) &&
    !names.some((name) => unless?.test(name))
  );
}

/** "Get" and "use" mean nothing in "how many orders did Midtown get", but an author's books are not those she got. */
function littleVerbsHold(
  { used }: Reading,
  { names, cubes, figures }: Reach,
  { words, mentions }: Grounding,
  model: SemanticModel,
): boolean {
  if (figures.length > 0 && figures.every((it) => isDefined(it, model))) return true;
  const things = used.filter((it) => isKind(it, 'member', 'value', 'quoted'));
  const has = (pattern: RegExp) => names.some((name) => pattern.test(name));
  const isOfEvents = cubes.some(({ name }) => nameWords(name).some((word) => EVENT.test(word)));
  const isNamed = ({ from }: Span) => things.some((it) => it.from <= from && from < it.to);
  return mentions.every((mention) => {
    if (isNamed(mention)) return true;
    if (!isKind(mention, 'filler', 'link', 'aside') || !things.some(({ to }) => to <= mention.from))
      return true;
    const [before = '', verb = '', after = ''] = [-1, 0, 1].map(
      (extra) => words[mention.from + extra]?.folded,
    );
    if (/^(we|i|you|and|also|,)$/.test(before) || after.endsWith('ed')) return true;
    const hasSubject =
      things.some(({ to }) => to === mention.from) &&
      words.slice(0, mention.from).some(({ folded }) => /^(do|does|did)$/.test(folded));
    const isOfAmount = figures.some(({ aggregate }) => aggregate !== 'count');
    const leadsToValue =
      things.some(
        ({ kind, from }) => kind !== 'member' && from >= mention.to && from <= mention.to + 2,
      ) && after !== 'by';
    if (/^(get|got|see|saw|seen)$/.test(verb)) return isOfEvents || isOfAmount || leadsToValue;
    if (/^use[sd]?$/.test(verb)) return leadsToValue || isOfAmount || !(has(ROLE) || has(PEOPLE));
    if (verb === 'make' && hasSubject) return isOfEvents || isOfAmount || has(MAKER);
    return !(hasSubject && REQUEST.test(verb));
  });
}
