import { numberOf, withMeanings } from '../../../protocol/index.js';
import { inSentence, type SourceValue } from '../../../semantic/index.js';
import type { Desk, Findings } from '../analysis.js';
import { decline } from '../declined.js';
import { barChart } from './bar-chart.js';
import { numberColumn } from './columns.js';
import { keySql, shownKeys } from './pipeline.js';
import type { Points } from './points.js';
import { amountText, labelOf, readingOf } from './words.js';
import { recordsOf } from './rows.js';
import { MOMENTS, quartileItems, STATISTICS, withValues } from './spread.js';

/** The spread of a column within each group. */
export async function quartiles(points: Points, desk: Desk): Promise<Findings> {
  const { pipe } = points;
  const value = points.values[0] as SourceValue;
  const keys = shownKeys(points);
  const sql = pipe.finish(
    `SELECT ${keySql(keys).join(', ')},`,
    `  ${quartileItems(pipe)},`,
    `  ${MOMENTS}`,
    `FROM ${withValues(points).known}`,
    `GROUP BY ${keySql(points.keys).join(', ')}`,
    `ORDER BY ${[...(keys.some(({ grain }) => grain) ? [] : ['median DESC']), ...keySql(points.keys)].join(', ')}`,
  );
  const known = STATISTICS.map((name) => numberColumn(name, { ...value, title: undefined }));
  const table = withMeanings(await desk.query('Finding the quartiles of each group', sql), [
    ...keys,
    ...known,
  ]);
  const medians = recordsOf(table).map(
    (row) => [labelOf(row, keys), numberOf(row.median) ?? 0] as const,
  );
  const sorted = medians.toSorted(([, a], [, b]) => a - b);
  const ends = [sorted[0], sorted.at(-1)].map(
    (end) => end && `${amountText(end[1], value)} (${end[0]})`,
  );
  if (!ends[0])
    decline('not-in-data', `No ${points.noun} that matches has a value.`, 'Widen the question.');
  const range = medians.length > 1 ? `runs from ${ends.join(' to ')}` : `is ${ends[0]}`;
  return {
    ...table,
    text: `The median of ${inSentence(value.title)} ${range}. Each ${points.noun} with a value counts once in its group.`,
    reading: readingOf(points.plan, desk, {}),
    chart: barChart(
      medians,
      numberColumn('median', { ...value, title: `Median ${inSentence(value.title)}` }),
    ),
    figures: { groups: medians.length },
  };
}
