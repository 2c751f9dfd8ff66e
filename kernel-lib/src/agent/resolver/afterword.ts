import type { Grounding } from '../../grounding/index.js';
import { cubeOf } from '../../semantic/index.js';
import { cubeNamedBy } from './claims.js';
import type { Operand, Placed } from './clause.js';
import { isCoordinated, meaningfulLead } from './head.js';
import { shownColumns, type Request } from './request.js';

/** Where a second sentence starts that may only say what to show: "Which…? List the names." */
export function afterwordAt({ question, words }: Grounding): number | undefined {
  const at = words.findIndex(
    ({ folded, start }, index) =>
      index > 0 &&
      /^(list|show|give|return|tell|find|display|also|please|sort|order)$/.test(folded) &&
      /[?.;]\s/.test(question.slice(words[index - 1]?.end, start)),
  );
  return at > 0 ? at : undefined;
}

/** The request with the afterword's columns. Nothing if the afterword asks for anything else. */
export function withAfterword(request: Request, clauses: readonly Placed[]): Request | undefined {
  const { entity, ranking, operands, conditions } = request;
  const isList = clauses.every(
    (clause, at) =>
      at === 0 ||
      clause.kind === 'sort' ||
      (entity !== undefined && cubeNamedBy(clause) === entity) ||
      (isCoordinated(clause) && meaningfulLead(clause).every((it) => /^(and|,)$/.test(it))),
  );
  const figures = [...operands, ranking?.by, ...conditions.map((it) => ({ quantity: it.filter }))];
  const isShown = ({ quantity }: Operand) =>
    figures.some(
      (it) =>
        it?.quantity.member === quantity.member && it.quantity.aggregate === quantity.aggregate,
    );
  const already = shownColumns(request);
  const added = [];
  const more = [];
  let { sort } = request;
  for (const clause of clauses) {
    if (clause.kind === 'sort' && !sort && clause.word !== 'by') {
      sort = clause;
      continue;
    }
    if (clause.kind === 'quantity' && isShown(clause.operand)) continue;
    if (
      clause.kind === 'quantity' &&
      ranking?.by?.aggregated &&
      cubeOf(clause.operand.target) === cubeOf(ranking.by.target)
    ) {
      more.push(clause.operand);
      continue;
    }
    if (clause.kind !== 'noun' || !('by' in clause.group) || clause.count !== undefined)
      return undefined;
    const { by } = clause.group;
    if (clause.distinct && by.kind === 'dimension' && !already.includes(by)) return undefined;
    if (request.groups.some(({ group }) => 'by' in group && group.by === by)) continue;
    if (by === entity || already.some((column) => column === by)) continue;
    if (by.kind !== 'dimension' || by.cube !== entity?.name) return undefined;
    added.push({ by });
  }
  const distinct = clauses.some((clause) => clause.kind === 'noun' && clause.distinct);
  const isSelecting =
    entity !== undefined ||
    already.length > 0 ||
    sort !== request.sort ||
    (operands.length > 0 && added.length === 0);
  return isList && isSelecting
    ? {
        ...request,
        sort,
        operands: [...operands, ...more],
        shown: [...request.shown, ...added],
        distinct: request.distinct || distinct,
      }
    : undefined;
}
