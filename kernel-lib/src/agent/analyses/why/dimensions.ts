import { cubeTable, dependenciesOf, findCube, leadsToOne } from '../../../semantic/index.js';
import { definitionSql, isName, nameOf, tokenize } from '../../../semantic/index.js';
import type { Dimension, FactRows } from '../../../semantic/index.js';
import { personalOrRenamed } from '../../personal-columns.js';
import type { Desk } from '../analysis.js';
import { Declined } from '../declined.js';
import { isAftermath, kindOf, mostValues, repeatsKey } from './categories.js';
import { factsOf, rowsOf, type Frame, type Subject } from './facts.js';
import { dimensionLabel } from './labels.js';

/** `GROUPING SETS` has its limits, and each dimension costs time. The nearest are kept. */
const MOST_DIMENSIONS = 40;
const SAMPLE_ROWS = 5000;

/** True unless the dimension, or anything that it is made of, may identify a person. */
export function showable({ context }: Subject): (dimension: Dimension) => boolean {
  const isPersonal = personalOrRenamed(context);
  const isSafe = (dimension: Dimension) => {
    const cube = findCube(context.model, dimension.cube);
    const table = cube && cubeTable(cube, context.catalog);
    const column = table?.columns.find(({ name }) => name === dimension.column);
    return !dimension.personal && !(table && column && isPersonal(column, table));
  };
  return (dimension) =>
    [dimension, ...dependenciesOf(dimension, context.model)].every(
      (each) => each.kind !== 'dimension' || isSafe(each),
    );
}

/** The categories that each of the metric's rows has one of. */
export function reachable(subject: Subject, { cubes }: FactRows): Dimension[] {
  const { model } = subject.context;
  const isFixed = ({ path }: Dimension) =>
    subject.plan.filters?.some(
      ({ member, operator, values }) =>
        member === path && (operator === 'is_null' || (operator === 'in' && values.length === 1)),
    );
  // Of two names for the same rows, the first is given.
  const isCode = (each: Dimension) => Number(kindOf(each, subject) !== 'label');
  const isMeasured = (each: Dimension) =>
    each === subject.time || subject.plan.measures.some(({ member }) => member === each.path);
  return model.cubes
    .filter((cube) => cube.public && cubes.every((own) => leadsToOne(model, own, cube.name)))
    .toSorted((a, b) => Number(cubes.includes(b.name)) - Number(cubes.includes(a.name)))
    .flatMap(({ dimensions }) => dimensions)
    .filter((each) => each.public && kindOf(each, subject) && !isMeasured(each))
    .filter((each) => !(each.primaryKey && cubes.includes(each.cube)))
    .filter((each) => !isFixed(each))
    .filter(showable(subject))
    .filter((each, _, all) => !all.some((other) => repeatsKey(each, other, model)))
    .sort((a, b) => isCode(a) - isCode(b));
}

/** The places of the dimensions that may be read, and that group rows rather than name them. */
export async function searchable(
  subject: Subject,
  frame: Frame,
  isNamed: boolean,
  desk: Desk,
): Promise<number[]> {
  const probe = (some: readonly number[]) => {
    const facts = factsOf(subject, frame, some);
    const keys = some.map((at) => facts.column(at));
    const counts = keys.map(
      (key, at) =>
        `count(DISTINCT CAST(${key} AS VARCHAR)) AS values_${at + 1}, count(${key}) AS filled_${at + 1}`,
    );
    return `SELECT count(*) AS why_rows, ${counts.join(', ')}\nFROM (\n${facts.sql}\nLIMIT ${SAMPLE_ROWS}\n) AS why_sample`;
  };
  const admits = async (some: readonly number[]) => {
    try {
      return (await desk.context.database.admit(probe(some))).admitted;
    } catch (error) {
      if (error instanceof Declined) return false;
      throw error;
    }
  };
  // The guard lets a scope's column be compared only with the scope's own values.
  const scoped = desk.context.knowledge.scope.map(({ column }) => column.toLowerCase());
  const isScoped = (dimension: Dimension) =>
    tokenize(definitionSql(dimension, subject.context)).some(
      (token) => isName(token) && scoped.includes(nameOf(token).toLowerCase()),
    );
  let allowed = subject.dimensions.flatMap((dimension, at) => (isScoped(dimension) ? [] : at));
  if (allowed.length > 0 && !(await admits(allowed))) {
    const alone = await Promise.all(allowed.map(async (at) => ((await admits([at])) ? at : [])));
    allowed = alone.flat();
  }
  if (allowed.length === 0) return [];
  const dimensions = allowed.map((at) => ({ member: subject.dimensions[at]?.path ?? '' }));
  const { defining, above, below } = rowsOf({ ...subject.plan, dimensions }, subject.context);
  const { rows } = await desk.query('Counting the values of each dimension', probe(allowed));
  const [sampled = 0, ...counts] = rows[0]?.map(Number) ?? [];
  const kept = allowed.filter((place, at) => {
    const dimension = subject.dimensions[place];
    if (!dimension || isNamed) return isNamed;
    const [values = 0, filled = 0] = counts.slice(2 * at);
    const restates =
      defining.includes(at) || (above && !below && isAftermath(dimension, 1 - filled / sampled));
    return !restates && values <= mostValues(dimension, subject, sampled);
  });
  const skipped = kept.slice(MOST_DIMENSIONS).flatMap((at) => subject.dimensions[at] ?? []);
  if (skipped.length > 0) {
    desk.notice(
      `Only ${MOST_DIMENSIONS} dimensions are searched. Left out: ${skipped.map(dimensionLabel).join(', ')}. Name one with “by”.`,
    );
  }
  return kept.slice(0, MOST_DIMENSIONS);
}
