import { cubeOf, leadsToOne, type Cube, type SemanticModel } from '../../semantic/index.js';
import type { Group, Placed } from './clause.js';
import { isLentTo, isSameThing, isTelling } from './draft.js';

/** What a question's nouns say. */
export interface Head {
  /** The columns asked for by name, and the cube whose rows they describe. */
  readonly shown: readonly Group[];
  readonly entity?: Cube;
  /** Cubes that were named only to say whose column is meant. */
  readonly context: readonly Cube[];
  readonly plural: boolean;
  readonly distinct: boolean;
  /** As in "the 5 stores with…". */
  readonly count?: number;
}

const OWNING = /^(of|for|from|in|among)$/;
const JOINING = /^(and|but|,|&|as well as|along with|together with)$/;
const ARTICLE = /^(the|a|an|all|their|its|our|both|every|his|her|his or her)$/;
const POSSESSIVE = /^(their|its|his|her|his or her|corresponding|respective)$/;

export const meaningfulLead = ({ lead }: Placed) => lead.filter((word) => !ARTICLE.test(word));
export const isCoordinated = (clause: Placed) => clause.lead.some((word) => JOINING.test(word));

/** The nouns that open a question are what it shows; later ones may only name a cube. */
export function readHead(clauses: readonly Placed[], model: SemanticModel): Head | undefined {
  let head: Head | undefined = { shown: [], context: [], plural: false, distinct: false };
  let isOpen = true;
  for (const [at, clause] of clauses.entries()) {
    const [before, after] = [clauses[at - 1], clauses[at + 1]];
    const hasBegun = head.shown.length > 0 || head.entity !== undefined;
    if (clause.kind === 'context') head = { ...head, context: [...head.context, clause.cube] };
    if (clause.kind !== 'noun') {
      // Modifiers may stand between "of" and its noun: "names of French customers".
      const isModifier = after?.kind === 'noun' && after.lead.length === 0;
      if ((hasBegun || clause.kind === 'quantity') && !isModifier) isOpen = false;
      continue;
    }
    const cube =
      'by' in clause.group && clause.group.by.kind === 'cube' ? clause.group.by : undefined;
    if (meaningfulLead(clause).length === 0 && claimsNoun(before, cube !== undefined))
      return undefined;
    if (clause.count !== undefined && (!isOpen || head.entity || head.count)) return undefined;

    const place = { before, isOpen: isOpen && before?.kind !== 'quantity' };
    const endsRanking = !after && clauses.some(({ kind }) => kind === 'rank');
    const next: Head | undefined = cube
      ? withCube(head, clause, cube, place, model)
      : withColumn(head, clause, place, endsRanking);
    head = next && {
      ...next,
      distinct: next.distinct || clause.distinct,
      count: next.count ?? clause.count,
    };
    if (!head) return undefined;
    if (cube && head.shown.length > 0) isOpen = false;
  }
  return head;
}

interface Place {
  readonly before: Placed | undefined;
  /** True while the question has not moved on from what it shows. */
  readonly isOpen: boolean;
}

function withCube(
  head: Head,
  noun: Placed<'noun'>,
  cube: Cube,
  { before, isOpen }: Place,
  model: SemanticModel,
): Head | undefined {
  if (isCoordinated(noun) && before && before.kind !== 'group') {
    // "Products and their suppliers".
    const isTheirs = isOpen && head.entity && noun.lead.some((word) => POSSESSIVE.test(word));
    return isTheirs ? { ...head, shown: [...shownOrEntity(head), { by: cube }] } : undefined;
  }
  const asContext = { ...head, context: [...head.context, cube] };
  if (!isOpen || head.entity) return asContext;
  const link = meaningfulLead(noun).at(-1);
  const ownsShown = head.shown.every(
    (group) => 'by' in group && isSameThing(model, cube.name, cubeOf(group.by)),
  );
  // In "the name of the store" the name is the store's.
  if (!ownsShown) {
    if (link !== 'of' && link !== 'for') return asContext;
    const borrows = head.shown.every((group) => describesRowsOf(cube, group, model));
    if (borrows) return { ...head, entity: cube, plural: noun.plural };
    // "The product names of French suppliers" are the products'.
    const areItsChildren = head.shown.every(
      (group) =>
        'by' in group &&
        (group.isQualified === true || isTelling(group.by)) &&
        cubeOf(group.by) !== cube.name &&
        leadsToOne(model, cubeOf(group.by), cube.name),
    );
    return areItsChildren ? asContext : undefined;
  }
  const isOwner = head.shown.length === 0 || link === undefined || OWNING.test(link);
  return isOwner ? { ...head, entity: cube, plural: noun.plural } : asContext;
}

export function describesRowsOf({ name }: Cube, group: Group, model: SemanticModel): boolean {
  if (!('by' in group) || group.by.kind !== 'dimension') return false;
  return (
    isSameThing(model, name, group.by.cube) || isLentTo(model, name, group.by, group.isQualified)
  );
}

function withColumn(
  head: Head,
  noun: Placed<'noun'>,
  { before, isOpen }: Place,
  endsRanking: boolean,
): Head | undefined {
  const { shown, entity } = head;
  const { group } = noun;
  if (isOpen && shown.length === 0 && !entity)
    return { ...head, shown: [group], plural: noun.plural };
  if (
    isCoordinated(noun) &&
    (before?.kind === 'quantity' || (before?.kind === 'noun' && !entity))
  ) {
    return { ...head, shown: [...shown, group] };
  }
  // "The top customers, with email", "the authors and their ages".
  const isTheirs =
    noun.lead.some((word) => POSSESSIVE.test(word)) &&
    (isCoordinated(noun) || noun.lead.includes('with'));
  const isExtra =
    isTheirs ||
    (isCoordinated(noun) &&
      before?.kind === 'noun' &&
      shown.length > 1 &&
      'by' in before.group &&
      before.group.by.kind === 'dimension') ||
    (endsRanking &&
      noun.lead.includes('with') &&
      'by' in group &&
      cubeOf(group.by) === entity?.name);
  return (isExtra && entity) || (isTheirs && shown.length > 0)
    ? { ...head, shown: [...shownOrEntity(head), group] }
    : undefined;
}

const shownOrEntity = ({ shown, entity }: Head): readonly Group[] =>
  shown.length > 0 || !entity ? shown : [{ by: entity }];

/** In "200 seats" and "the Kitchen category" the noun belongs to what stands before it. */
function claimsNoun(clause: Placed | undefined, isCube: boolean): boolean {
  if (clause?.kind !== 'condition') return false;
  const { filter, named } = clause.condition;
  return typeof filter.values[0] === 'number' || (named && !isCube);
}
