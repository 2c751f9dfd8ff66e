import { BY_CHANCE, chanceOfCorrelation, effectivePoints } from '../../../analysis/index.js';
import { formatCount, numberOf, withMeanings } from '../../../protocol/index.js';
import { counted, inSentence, type SourceValue } from '../../../semantic/index.js';
import type { Analysis } from '../analysis.js';
import { decline } from '../declined.js';
import { numberColumn } from './columns.js';
import { keySql, pipelineFor, shownKeys } from './pipeline.js';
import { pointsOf } from './points.js';
import { readPair } from './read-pair.js';
import { labelOf, readingOf } from './words.js';
import { numbersOf, recordsOf } from './rows.js';
import { grainSettings, type GrainSettings } from './settings.js';
import { timeOf } from './series.js';
import { noteMissing, withValues } from './spread.js';

const LEAST_POINTS = 3;
const MOST_DRAWN = 1000;
const STRENGTHS = [
  [0.7, 'a strong'],
  [0.4, 'a moderate'],
  [0.1, 'a weak'],
] as const;

export const correlation: Analysis<GrainSettings> = {
  settings: grainSettings,
  read: readPair,

  async run({ plan, settings }, desk) {
    const pipe = pipelineFor(desk, 'step x y place x_before y_before');
    const points = await pointsOf(plan, ['x', 'y'], pipe, desk, settings.isGrainOpen);
    const [x, y] = points.values as [SourceValue, SourceValue];
    const { known, missing } = withValues(points, ['x', 'y']);
    const corr = (a: string, b: string) => pipe.sql.ofPairs('corr', a, b);
    const varies = 'min(x) < max(x) AND min(y) < max(y)';
    const table = await desk.query(
      'Correlating the pairs',
      pipe.finish(
        `SELECT CASE WHEN ${varies} THEN ${corr('y', 'x')} END AS correlation,`,
        `  count(*) AS n, ${missing} AS missing`,
        `FROM ${known}`,
      ),
      { isMain: true },
    );
    const of = numbersOf(table);
    const [r, n] = [numberOf(of('correlation')), of('n')];
    const pair = `${inSentence(x.title)} and ${inSentence(y.title)}`;
    if (n < LEAST_POINTS) {
      const cause = `There are values of ${pair} for ${counted(n, points.noun)}, and a correlation needs ${LEAST_POINTS}.`;
      decline('not-in-data', cause, 'Ask for smaller groups or a longer time.');
    }
    noteMissing(of('missing'), points, desk);

    // Every k-th point in the order of x keeps the cloud's shape, and is the same on every run.
    const every = Math.ceil(n / MOST_DRAWN);
    const keys = every > 1 ? [] : shownKeys(points);
    const isSeries = !plan.rowsOf && plan.dimensions.length === 1 && timeOf(plan);
    const drawn = recordsOf(
      await desk.query(
        'Fetching points to draw',
        pipe.finish(
          `SELECT ${[...keySql(keys), 'x', 'y'].join(', ')}`,
          `FROM (SELECT *, row_number() OVER (ORDER BY x, y) AS place FROM ${known}) AS placed`,
          every > 1 ? `WHERE place % ${every} = 0` : '',
          'ORDER BY place',
        ),
      ),
    );
    let worth = n;
    if (isSeries && r !== null) {
      const sql = pipe.finish(
        `SELECT ${corr('x', 'x_before')} * ${corr('y', 'y_before')} AS likeness`,
        'FROM (',
        '  SELECT x, y, lag(x) OVER (ORDER BY step) AS x_before, lag(y) OVER (ORDER BY step) AS y_before',
        `  FROM ${points.name}`,
        ') AS neighbours',
      );
      const likeness = numbersOf(await desk.query('Comparing neighbouring periods', sql));
      worth = Math.max(LEAST_POINTS, effectivePoints(n, numberOf(likeness('likeness'))));
    }

    const chance = r === null ? null : chanceOfCorrelation(r, worth);
    const level = plan.rowsOf ? 'row' : 'group';
    const basis = plan.rowsOf
      ? `Each ${points.noun} is one point.`
      : `Each point is one ${points.noun}'s figures, so this need not hold for single rows.`;
    const series = {
      name: y.name,
      x: drawn.map((row) => numberOf(row.x) ?? 0),
      y: drawn.map((row) => numberOf(row.y)),
      ...(keys.length > 0 && { labels: drawn.map((row) => labelOf(row, keys)) }),
    };
    return {
      ...withMeanings(table, [
        { name: 'n', title: 'Pairs', role: 'total' },
        { name: 'missing', title: 'Left out', role: 'total' },
      ]),
      text: `${verdict(pair, r, chance, counted(n, points.noun))} ${basis}`,
      reading: readingOf(points.plan, desk, { Method: `Pearson's r, at ${level} level` }),
      chart: {
        kind: 'scatter',
        x: numberColumn(x.name, x),
        panels: [{ y: numberColumn(y.name, y), series: [series] }],
        notes: every > 1 ? [`The chart shows one point in ${formatCount(every)}.`] : [],
      },
      figures: { correlation: r, n, pValue: chance, level },
    };
  },
};

function verdict(pair: string, r: number | null, chance: number | null, over: string): string {
  if (r === null)
    return `The correlation of ${pair} is not defined: one of them is the same for all ${over}.`;
  const size = Math.abs(r) >= 0.995 && Math.abs(r) < 1 - 1e-9 ? r.toFixed(4) : r.toFixed(2);
  const figure = `(r = ${size.replace(/^-(?=0\.0+$)/, '')}, over ${over})`;
  const strength = STRENGTHS.find(([least]) => Math.abs(+size) >= least)?.[1];
  if ((chance ?? 1) >= BY_CHANCE)
    return `There is no clear correlation between ${pair} ${figure}: chance alone could produce this.`;
  if (!strength) return `There is almost no straight-line relation between ${pair} ${figure}.`;
  return `There is ${strength} ${r > 0 ? 'positive' : 'negative'} correlation between ${pair} ${figure}. That does not show that one causes the other.`;
}
