import { counted, findCube, type MetricQuery, type Pipeline } from '../../../semantic/index.js';
import type { Desk } from '../analysis.js';
import { columnOf, firstFigure, rowPlan, type Figure } from './figure.js';
import { perThing } from './per-thing.js';
import type { Phrase } from './phrase.js';
import type { Points } from './points.js';
import { isSeries, timeOf } from './series.js';

/** The values whose spread a figure asks about: its groups', its things' or its rows'. */
export function spreadPlan(figure: Figure, phrase: Phrase): MetricQuery | undefined {
  const { model } = phrase.wording.context.knowledge;
  const { plan } = figure;
  if (plan.dimensions.length > 0)
    return !timeOf(plan) || (isSeries(plan, model) && plan.dimensions.length === 1)
      ? plan
      : undefined;
  const column = columnOf(figure, model);
  return column && findCube(model, column.cube)
    ? rowPlan(plan, column.cube, [column.path])
    : perThing(plan, model);
}

/** "Order value" is what the average order value is the average of. */
export async function averagedFigure(phrase: Phrase): Promise<Figure | undefined> {
  const { model } = phrase.wording.context.knowledge;
  const text = phrase.text.replace(
    /^((what|is|are|there|any|show|me|find|the|of|in|for)\b ?)*/i,
    '',
  );
  return firstFigure(phrase, [`average ${text}`], ({ plan }) => perThing(plan, model));
}

/** The count, extremes and quartiles of `value`, as a SELECT's items. */
export function quartileItems({ sql }: Pipeline): string {
  const quartiles = { q1: 0.25, median: 0.5, q3: 0.75 };
  return [
    'count(*) AS n',
    'min(value) AS minimum',
    ...Object.entries(quartiles).map(
      ([name, share]) => `${sql.quantile(share, 'value')} AS ${name}`,
    ),
    'max(value) AS maximum',
  ].join(',\n  ');
}

/** A CTE of the points that have a value, and the SQL that counts the others. */
export function withValues({ pipe, name }: Points, columns: readonly string[] = ['value']) {
  const test = columns.map((column) => pipe.sql.isFinite(column)).join(' AND ');
  const known = pipe.step('known', `SELECT * FROM ${name} WHERE ${test}`);
  return { known, missing: `(SELECT count(*) FROM ${name} WHERE NOT COALESCE(${test}, false))` };
}

export function noteMissing(missing: number, { noun }: Points, desk: Desk): void {
  if (missing > 0) desk.notice(`This leaves out ${counted(missing, noun)} with no value.`);
}

export const STATISTICS = ['minimum', 'q1', 'median', 'q3', 'maximum', 'mean', 'stddev'];
export const MOMENTS = 'avg(value) AS mean, stddev_samp(value) AS stddev';
