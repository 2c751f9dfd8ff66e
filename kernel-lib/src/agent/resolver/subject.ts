import { cubeOf, findCube, findMember, leadsToOne } from '../../semantic/index.js';
import type { Cube, Dimension, MetricQuery, SemanticModel } from '../../semantic/index.js';
import type { Claim } from './claims.js';
import { countsRows, type Placed } from './clause.js';
import { ensure } from './draft.js';
import { soleKey } from './keys.js';
import type { Read } from './resolve.js';

/** What the rest of a question speaks of: a cube's rows, or the values of one column. */
export interface Subject {
  readonly cube: Cube;
  readonly key: Dimension;
  readonly by: Cube | Dimension;
}

export function subjectsOf(clause: Placed, model: SemanticModel): Subject[] {
  const counted = clause.kind === 'quantity' ? clause.operand : undefined;
  const named = clause.kind === 'noun' && 'by' in clause.group ? clause.group.by : undefined;
  const isCounted = counted?.quantity.aggregate === 'count_distinct';
  const by =
    named ?? (isCounted && counted.target.kind === 'dimension' ? counted.target : undefined);
  const isWhole =
    counted &&
    countsRows(counted) &&
    !(counted.target.kind === 'measure' && counted.target.filters[0]);
  const owner = by ?? (isWhole ? counted.target : undefined);
  const cube = owner && findCube(model, cubeOf(owner));
  if (!cube) return [];
  const key = soleKey(cube);
  const isRow = by?.kind !== 'dimension' || by.path === cube.labelDimension || by === key;
  if (isRow) return key ? [{ cube, key, by: cube }] : [];
  return by.type === 'string' ? [{ cube, key: by, by }] : [];
}

/** The test that a subject is, or is not, among those that the clauses would list. */
export function picking(
  { key, by: things }: Subject,
  { clauses, isDenied }: Pick<Claim, 'clauses' | 'isDenied'>,
  read: Read,
  model: SemanticModel,
) {
  const [reading, rival] = read(clauses).sort((a, b) => a.cost - b.cost);
  ensure(reading && (!rival || rival.cost > reading.cost + 0.05));
  const { filters = [], segments, periods, order, limit, rowsOf } = reading.query;
  const [by] = rowsOf && limit ? (order ?? []) : [];
  const ranked = by ? [{ member: by.by.member, operator: 'not_null', values: [] } as const] : [];
  ensure(limit ?? !reading.request.ranking);
  // An order has one date, so it is not the orders that are "in both 2024 and 2025".
  const tested = [...filters, ...(periods ?? [])]
    .map(({ member }) => member)
    .concat(segments ?? []);
  const isOfMany = (path: string) =>
    !leadsToOne(model, key.cube, findMember(model, path)?.cube ?? path);
  ensure(limit ?? (things.kind === 'dimension' || tested.some(isOfMany)));
  const query: MetricQuery = {
    measures: [],
    dimensions: [{ member: key.path }],
    // A null key matches no subject, and matters only where it could take a place in a ranking.
    filters: [
      ...filters.filter(
        (it) =>
          limit ?? (it.member !== key.path || it.operator !== 'not_null' || things.kind !== 'cube'),
      ),
      ...ranked,
    ],
    ...(segments && { segments }),
    ...(periods && { periods }),
    ...(limit && { order, limit, ...(rowsOf && { rowsOf }) }),
  };
  const filter = {
    member: key.path,
    operator: isDenied ? 'not_in' : 'in',
    values: [],
    query,
  } as const;
  const { conditions, period } = reading.request;
  const inner = { conditions, period: period?.range };
  const condition = { filter, target: key, aggregated: false, named: true, isWitness: true, inner };
  const test: Placed = { kind: 'condition', condition, lead: ['that'] };
  return { test, cost: reading.cost };
}
