import { GRAINS, nameWords } from '../../grounding/index.js';
import type { Operand } from './clause.js';
import { ensure, type Draft } from './draft.js';
import { shownColumns, type Request } from './request.js';

const LABELLING = /^(id|code|number|year|quarter|month|week|day|hour)$/;

/** Adds the groups that "by", "per" and "each" ask for. */
export function groupAsAsked(request: Request, draft: Draft): void {
  const columns = request.ranking ? [] : shownColumns(request);
  for (const asked of request.groups) {
    const { group } = asked;
    const cube = 'by' in group && group.by.kind === 'cube' ? group.by : undefined;
    // "The average price per book" is of single rows anyway.
    const areMeans = request.operands.every(({ quantity }) => quantity.aggregate === 'avg');
    if (
      cube === draft.base &&
      asked.word === 'per' &&
      areMeans &&
      request.operands[0] &&
      columns.length === 0
    )
      continue;
    ensure(cube !== draft.base && !isAverageOfTotals(request, asked, draft) && !divides(asked));
    if (cube && columns.length > 0) {
      ensure(columns.every((column) => column.cube === cube.name));
      draft.keepApart(cube);
    } else draft.groupBy(group);
  }
}

/** "Cost per kilogram" is a quotient, where "cost per year" is a group. */
function divides({ group, word }: Request['groups'][number]): boolean {
  const by =
    'by' in group && group.by.kind === 'dimension' && group.by.type === 'number'
      ? group.by
      : undefined;
  return word === 'per' && by !== undefined && !LABELLING.test(nameWords(by.name).at(-1) ?? '');
}

/** "Average sales per month" may be the average of monthly totals. */
function isAverageOfTotals(
  { operands, says, period }: Request,
  { group, word }: Request['groups'][number],
  { base }: Draft,
): boolean {
  // So is "how many orders do we get per day".
  if (word === 'per' && 'grain' in group && !period && (says.has('do') || says.has('does')))
    return true;
  const addsUp = ({ target }: Operand) =>
    target.kind === 'dimension' &&
    base.measures.some(
      ({ type, sql }) => type === 'sum' && sql?.includes(target.column ?? target.name),
    );
  const isUnit =
    'grain' in group || group.by.kind === 'cube' || GRAINS.some((grain) => grain === group.by.name);
  return (
    /^per$|ly$/.test(word) &&
    isUnit &&
    operands.some((operand) => operand.quantity.aggregate === 'avg' && addsUp(operand))
  );
}
