import pluralize from 'pluralize';
import { numberOf, withMeanings } from '../../../protocol/index.js';
import { binWidthOf } from '../../../render/index.js';
import { counted, inSentence, type SourceValue } from '../../../semantic/index.js';
import type { Desk, Findings } from '../analysis.js';
import { decline } from '../declined.js';
import { numberColumn, shareColumn } from './columns.js';
import type { Points } from './points.js';
import { numbersOf } from './rows.js';
import { MOMENTS, noteMissing, quartileItems, STATISTICS, withValues } from './spread.js';
import { amountText, readingOf } from './words.js';

export async function histogram(points: Points, desk: Desk): Promise<Findings> {
  const { pipe, noun } = points;
  const value = points.values[0] as SourceValue;
  const { known, missing } = withValues(points);
  const summary = await desk.query(
    'Finding the quartiles',
    pipe.finish(
      `SELECT ${quartileItems(pipe)},`,
      `  ${MOMENTS},`,
      '  count(*) FILTER (WHERE value = floor(value)) AS whole,',
      `  ${missing} AS missing`,
      `FROM ${known}`,
    ),
  );
  const of = numbersOf(summary);
  const [count, least, most] = [of('n'), of('minimum'), of('maximum')];
  if (count === 0)
    decline('not-in-data', `No ${noun} that matches has a value.`, 'Widen the question.');
  noteMissing(of('missing'), points, desk);

  const whole = of('whole') === count;
  const width = binWidthOf({ count, range: most - least, iqr: of('q3') - of('q1'), whole });
  // Bins are counted from near the lowest value, so that large numbers keep their precision.
  const origin = Math.floor(least / width + 1e-9);
  const last = Math.floor(most / width + 1e-9) - origin;
  const counts = pipe.step(
    'counts',
    `SELECT floor(value / ${width} + 1e-9) - (${origin}) AS bin, count(*) AS n`,
    `FROM ${known}`,
    'GROUP BY 1',
  );
  const edge = (bins: number) => pipe.sql.double(`(step + (${bins})) * ${width}`);
  const sql = pipe.finish(
    `SELECT ${edge(origin)} AS at_least,`,
    `  ${edge(origin + 1)} AS under,`,
    '  COALESCE(n, 0) AS count,',
    `  ${pipe.sql.double('COALESCE(n, 0)')} / sum(n) OVER () AS share`,
    `FROM ${pipe.sql.numbers(0, last, 'step')}`,
    `LEFT JOIN ${counts} ON bin = step`,
    'ORDER BY step',
  );
  const y = numberColumn('count', { title: `Number of ${pluralize(noun)}`, role: 'total' });
  const table = withMeanings(await desk.query('Counting each bin', sql), [
    numberColumn('at_least', { ...value, title: `${value.title}, at least` }),
    numberColumn('under', { ...value, title: 'Under' }),
    y,
    shareColumn('share', 'Share'),
  ]);
  const text = (name: string) => amountText(of(name), value);
  const subject = `${inSentence(value.title)} over ${counted(count, noun)}`;
  const [x, heights] = [0, 2].map((at) => table.rows.map((row) => numberOf(row[at]) ?? 0));
  return {
    ...table,
    text:
      least === most
        ? `There is one value of ${subject}: ${text('minimum')}.`
        : `The median of ${subject} is ${text('median')}, and the mean ${text('mean')}. The middle half runs from ${text('q1')} to ${text('q3')}, and the whole from ${text('minimum')} to ${text('maximum')}.`,
    reading: readingOf(points.plan, desk, {
      Method: `Bins of ${amountText(width, value)}`,
    }),
    chart: {
      kind: 'histogram',
      x: numberColumn(value.name, value),
      ...(!(whole && width === 1) && { binWidth: width }),
      panels: [{ y, series: [{ name: y.name, x: x ?? [], y: heights ?? [] }] }],
      notes: [],
    },
    figures: {
      n: count,
      missing: of('missing'),
      ...Object.fromEntries(STATISTICS.map((name) => [name, numberOf(of(name))])),
      binWidth: width,
    },
  };
}
