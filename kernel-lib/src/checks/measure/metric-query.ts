import type { Window } from '../../grounding/index.js';
import { cubeOf, findCube, findMember, membersOf } from '../../semantic/index.js';
import type { AnyMember, Measure, MetricQuery, SemanticModel } from '../../semantic/index.js';
import type { Check } from '../define/check.js';
import { enclosedSql } from './authors-sql.js';
import { cannotRun } from './context.js';
import { named, notFound } from './find-names.js';
import { spanOf, withinSql } from './windows.js';

/** By its path, or by its name if that is in `home` or nowhere else. */
export function findNamed<Kind extends AnyMember['kind']>(
  typed: string,
  kind: Kind,
  { cubes }: SemanticModel,
  home?: string,
): Extract<AnyMember, { kind: Kind }> {
  const all = cubes
    .flatMap(membersOf)
    .filter((member): member is Extract<AnyMember, { kind: Kind }> => member.kind === kind);
  const alike = all.filter(({ name }) => name.toLowerCase() === typed.toLowerCase());
  const found =
    named(all, typed, ({ path }) => [path]) ??
    (alike.length === 1 ? alike[0] : alike.find((member) => cubeOf(member) === home));
  if (found) return found;
  if (alike.length > 1)
    cannotRun(`${typed} could be ${alike.map(({ path }) => path).join(' or ')}.`, 'Name one.');
  const names = all.map(({ name }) => name);
  return notFound(`The model has no ${kind} ${typed}.`, typed, names, '%metrics lists them.');
}

/**
 * The query for all of a check's windows at once, in a model that has its filter and its windows
 * as members. Its columns: the groups, the window if there are several, the value and the rows.
 */
export function metricQuery(
  check: Check,
  measure: Measure,
  windows: readonly Window[],
  { model, day }: { readonly model: SemanticModel; readonly day: string },
): { query: MetricQuery; model: SemanticModel } {
  const span = spanOf(windows);
  const time = span && timeOf(check, measure, model);
  const own = (cube: string, name: string, sql: string) => ({
    ...{ cube, name, sql, path: `${cube}.${name}`, title: name },
    ...{ synonyms: [], traps: [], public: true, inferred: false },
  });
  const filter = check.where && own(measure.cube, 'checked_rows', enclosedSql(check.where, day));
  const cases = windows.map(
    (window, back) => `WHEN ${withinSql(`{${time?.name ?? ''}}`, window)} THEN ${back}`,
  );
  const period =
    time && windows.length > 1 && own(time.cube, 'windows_before', `CASE ${cases.join(' ')} END`);
  const plain = { primaryKey: false, personal: false, aliases: {} };
  const cubes = model.cubes.map((cube) => ({
    ...cube,
    segments: cube.segments.concat(
      filter && filter.cube === cube.name ? { ...filter, kind: 'segment' } : [],
    ),
    dimensions: cube.dimensions.concat(
      period && period.cube === cube.name
        ? { ...period, ...plain, kind: 'dimension', type: 'number' }
        : [],
    ),
  }));
  const groups = check.by.map((name) => findNamed(name, 'dimension', model, measure.cube));
  const query: MetricQuery = {
    measures: [{ member: measure.path }, { member: measure.cube, aggregate: 'count' }],
    dimensions: [...groups, ...(period ? [period] : [])].map(({ path }) => ({ member: path })),
    segments: filter ? [filter.path] : [],
    periods: span && time ? [{ member: time.path, ...span }] : [],
  };
  return { query, model: { cubes } };
}

function timeOf({ time }: Check, { cube }: Measure, model: SemanticModel): AnyMember {
  const found =
    time === undefined
      ? findMember(model, findCube(model, cube)?.timeDimension ?? '')
      : findNamed(time, 'dimension', model, cube);
  return found ?? cannotRun(`${cube} has no time dimension for the window.`, 'Name one in "time".');
}
