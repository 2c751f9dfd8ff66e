import { formatCount, numberOf, withMeanings } from '../../../protocol/index.js';
import { counted, inSentence, listed } from '../../../semantic/index.js';
import type { SourceValue } from '../../../semantic/index.js';
import type { Analysis } from '../analysis.js';
import { decline } from '../declined.js';
import { barChart } from './bar-chart.js';
import { numberColumn } from './columns.js';
import { keySql, pipelineFor, shownKeys } from './pipeline.js';
import { pointsOf } from './points.js';
import { outlierSettings, readOutliers, type OutlierSettings } from './read-outliers.js';
import { amountText, labelOf, readingOf } from './words.js';
import { numbersOf, recordsOf } from './rows.js';
import { singledOut } from './singled-out.js';
import { noteMissing, quartileItems, withValues } from './spread.js';

const WORKING = 'step value n minimum q1 median q3 maximum low_fence high_fence direction';
const LEAST_POINTS = 5;
const FENCE = 1.5;

export const outliers: Analysis<OutlierSettings> = {
  settings: outlierSettings,

  read: readOutliers,

  async run({ plan, settings }, desk) {
    const pipe = pipelineFor(desk, WORKING);
    const points = await pointsOf(plan, ['value'], pipe, desk, settings.isGrainOpen);
    const value = points.values[0] as SourceValue;
    const { known, missing } = withValues(points);
    const quartiles = pipe.step('quartiles', `SELECT ${quartileItems(pipe)}`, `FROM ${known}`);
    const fences = pipe.step(
      'fences',
      `SELECT *, q1 - ${FENCE} * (q3 - q1) AS low_fence, q3 + ${FENCE} * (q3 - q1) AS high_fence`,
      `FROM ${quartiles}`,
    );
    // A value that is on a fence must not fall outside it by a rounding error.
    const slack = '1e-12 * (abs(q1) + abs(q3))';
    const { side } = settings;
    const isLow = side === 'high' ? 'FALSE' : `value < low_fence - ${slack}`;
    const isHigh = side === 'low' ? 'FALSE' : `value > high_fence + ${slack}`;
    const summary = await desk.query(
      'Finding the usual range',
      pipe.finish(
        `SELECT n, q1, median, q3, low_fence, high_fence, ${missing} AS missing,`,
        `  count(*) FILTER (WHERE ${isLow}) AS low,`,
        `  count(*) FILTER (WHERE ${isHigh}) AS high`,
        `FROM ${known} CROSS JOIN ${fences}`,
        'GROUP BY n, q1, median, q3, low_fence, high_fence',
      ),
    );
    const of = numbersOf(summary);
    const n = of('n') || 0;
    if (n < LEAST_POINTS) {
      const cause = `There is a value for ${counted(n, points.noun)}, and outliers need ${LEAST_POINTS} to stand out from.`;
      decline('not-in-data', cause, 'Ask for smaller groups or a longer time.');
    }
    noteMissing(of('missing'), points, desk);

    const outside = `FROM ${known} CROSS JOIN ${fences}\nWHERE ${isLow} OR ${isHigh}`;
    const focus = await singledOut(points, outside, desk);
    const keys = shownKeys(points);
    const name = keys.some((key) => key.name === value.name) ? 'value' : value.name;
    const sql = pipe.finish(
      `SELECT ${[...keySql(keys), `value AS ${pipe.name(name)}`].join(', ')},`,
      `  CASE WHEN value < low_fence THEN 'low' ELSE 'high' END AS direction, low_fence, high_fence`,
      outside,
      `ORDER BY ${['greatest(low_fence - value, value - high_fence) DESC', ...keySql(points.keys)].join(', ')}`,
    );
    const y = numberColumn(name, value);
    const table = withMeanings(
      await desk.query('Listing what lies outside it', sql, { mayBeCut: true }),
      [
        ...keys,
        y,
        numberColumn('low_fence', { ...value, title: 'Usual from' }),
        numberColumn('high_fence', { ...value, title: 'Usual to' }),
      ],
    );
    const found = recordsOf(table).map((row) => [labelOf(row, keys), numberOf(row[name])] as const);
    return {
      ...table,
      ...focus,
      text: summaryText(of, found, value, points.noun, side),
      reading: readingOf(points.plan, desk, {
        Method: `More than ${FENCE} interquartile ranges beyond the quartiles`,
      }),
      chart:
        found.length > 0 ? barChart([['Median of all', of('median')], ...found], y) : undefined,
      figures: {
        n,
        outliers: of('low') + of('high'),
        ...Object.fromEntries(
          ['low', 'high', 'q1', 'median', 'q3'].map((each) => [each, of(each)]),
        ),
        lowFence: of('low_fence'),
        highFence: of('high_fence'),
      },
    };
  },
};

function summaryText(
  of: (name: string) => number,
  found: readonly (readonly [string, number | null])[],
  value: SourceValue,
  noun: string,
  side: OutlierSettings['side'],
): string {
  const count = of('low') + of('high');
  const [all, subject] = [counted(of('n'), noun), inSentence(value.title)];
  const [from, to] = [of('low_fence'), of('high_fence')].map((fence) => amountText(fence, value));
  const range = `the usual range of ${subject}, ${from ?? ''} to ${to ?? ''}`;
  const isFlat = of('q1') === of('q3');
  const where = side ? { high: 'above', low: 'below' }[side] : 'outside';
  if (count === 0 && side) return `None of the ${all} is ${where} ${range}.`;
  if (count === 0)
    return `There are no outliers: all ${all} ${isFlat ? `have ${subject} of ${to ?? ''}` : `are within ${range}`}.`;
  const farthest = found
    .slice(0, 3)
    .map(([label, amount]) => [label, amountText(amount ?? 0, value)])
    .map(([label, text = '']) => (label ? `${label} (${text})` : text));
  const some = `${formatCount(count)} of ${all}`;
  const sides = side
    ? `all ${where}`
    : `${formatCount(of('high'))} above and ${formatCount(of('low'))} below`;
  const finding = isFlat
    ? `The middle half all have ${subject} of ${to ?? ''}, so there is no usual spread to judge by. ${some} differ${count === 1 ? 's' : ''} from that`
    : `${some} ${count === 1 ? 'is' : 'are'} ${where} ${range}`;
  return `${finding}${side && !isFlat ? '' : `: ${sides}`}. Farthest out: ${listed(farthest)}.`;
}
