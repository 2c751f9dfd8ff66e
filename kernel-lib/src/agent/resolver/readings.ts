import { cubeOf, findCube, leadsToOne } from '../../semantic/index.js';
import type { Cube, Dimension, SemanticModel } from '../../semantic/index.js';
import { dimensionAt, Draft, unlessDoubtful } from './draft.js';
import { withImpliedOrder } from './implied-order.js';
import { inUnit } from './in-unit.js';
import { withJudgedOrder } from './judged-order.js';
import { asLinkedList } from './linked-list.js';
import { holdsYears, numberColumn } from './period-filters.js';
import { withRelatedRows } from './related-rows.js';
import { allGroups, shownColumns, type Request } from './request.js';
import type { Reading } from './resolve.js';
import { rankedBy, toQuery } from './to-query.js';
import { withRolesChosen } from './two-roles.js';

/** The queries that a request could be: one for each date that it could go by. */
export function readingsOf(request: Request, model: SemanticModel): Omit<Reading, 'used'>[] {
  return unlessDoubtful(() => {
    const linked = request.related ? undefined : asLinkedList(request, model);
    const full =
      linked ?? withImpliedOrder(withRelatedRows(withJudgedOrder(request), model), model);
    const base = baseOf(full, model);
    if (!base) return [];
    // The count that picks a list's rows was not asked for.
    const isList = linked ?? (full.hasRelated && full.operands.length === 0 && !full.sort);
    return timesOf(full, base, model).flatMap(({ time, cost }) =>
      unlessDoubtful(() => {
        const draft = new Draft(base, model, time);
        const stored = {
          ...toQuery(withRolesChosen(full, base, model), draft),
          ...(isList && { measures: [] }),
        };
        const query = full.unit ? inUnit(stored, full.unit, model) : stored;
        return [{ request, time, query, cost: draft.cost + cost }];
      }),
    );
  });
}

/** The cube whose rows are counted, added up or listed. */
function baseOf(request: Request, model: SemanticModel): Cube | undefined {
  const figures = [...request.operands, rankedBy(request), request.sort?.by, ...request.conditions];
  const target =
    figures.find((figure) => figure?.aggregated)?.target ??
    request.entity ??
    (request.shown.length === 0 ? request.ranking?.by?.target : undefined) ??
    finestOf(shownColumns(request), model);
  return target && findCube(model, cubeOf(target));
}

/** Of the columns' cubes, the one whose rows each have one row of the others, or else their link. */
function finestOf(
  columns: readonly Dimension[],
  model: SemanticModel,
): Cube | Dimension | undefined {
  const hasAll = (name: string) => columns.every(({ cube }) => leadsToOne(model, name, cube));
  const own = columns.find(({ cube }) => hasAll(cube));
  if (own || columns.length === 0) return own;
  const [link, rival] = model.cubes.filter(({ name }) => hasAll(name));
  return rival ? undefined : link;
}

/** The dates that could be meant. More than one at the same cost makes the question ambiguous. */
function timesOf(
  request: Request,
  base: Cube,
  model: SemanticModel,
): { time?: Dimension; cost: number }[] {
  const needsDate =
    allGroups(request).some((group) => 'grain' in group && !group.of) ||
    request.changes.some(({ kind }) => kind !== 'share') ||
    request.against;
  if (!needsDate && (!request.period || request.period.of)) return [{ cost: 0 }];
  if (request.period?.of?.type === 'time') return [{ time: request.period.of, cost: 0 }];
  const declared = dimensionAt(model, base.timeDimension);
  const own = base.dimensions.filter((each) => each.type === 'time' && each.public);
  // A cube's only date would be its time dimension, unless it does not date the cube's rows.
  const dates = declared ? [declared] : own.length > 1 ? own : [];
  const year = numberColumn(base, 'year');
  // Beside a timestamp, columns of year and month are the table's own idea of its local calendar.
  const ownCalendar = year && numberColumn(base, 'month') && base.inferred;
  const years = ownCalendar ? [year] : declared ? [] : base.dimensions.filter(holdsYears);
  return [
    ...dates.map((time) => ({ time, cost: ownCalendar ? 0.2 : 0 })),
    ...(needsDate ? [] : years).map((time) => ({ time, cost: 0 })),
  ];
}
