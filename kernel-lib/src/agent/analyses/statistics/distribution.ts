import { z } from 'zod';
import { withMeanings } from '../../../protocol/index.js';
import { binWidthOf } from '../../../render/index.js';
import { counted, inSentence, type SourceValue } from '../../../semantic/index.js';
import type { Analysis, Desk, Findings } from '../analysis.js';
import { decline } from '../declined.js';
import { breakdown, readBreakdown } from './breakdown.js';
import { readFigure, rowPlan } from './figure.js';
import { Phrase } from './phrase.js';
import { pipelineFor } from './pipeline-for.js';
import { pointsOf, type Points } from './points.js';
import { quartiles } from './quartiles.js';
import { amountText, numberColumn, numberOf, numbersOf, plural, readingOf, shareColumn } from './results.js';
import {
  averagedFigure,
  MOMENTS,
  noteMissing,
  quartileItems,
  spreadPlan,
  STATISTICS,
  withValues,
} from './spread.js';


const CUE =
  /\b(?:(?:frequency )?distribution|(?<=^how (?:is|are|was|were) .*)distributed|histogram|quartiles)\b/i;
const WORKING = 'step value n minimum q1 median q3 maximum mean stddev bin missing whole';

export const distribution: Analysis<{ form: 'histogram' | 'quartiles' | 'shares' }> = {
  settings: z.object({ form: z.enum(['histogram', 'quartiles', 'shares']) }),

  async read(wording) {
    const phrase = await Phrase.of(wording);
    const cue = phrase?.takeCue(CUE)?.[0].toLowerCase();
    if (!phrase || !cue) return undefined;
    phrase.take(/^how(?= (is|are|was|were)\b)/i);
    const isAcross = /\bacross\b/i.test(phrase.text);
    phrase.text = phrase.text.replace(/\bacross\b/i, 'by');
    const figure = (await readFigure(phrase)) ?? (await averagedFigure(phrase));
    if (!figure) return readBreakdown(phrase);
    const { plan, column, ranges, request } = figure;
    const isSplit = request.groups.some(({ word }) => /\b(by|each)\b/.test(word)) || isAcross;
    if (column && plan.dimensions.length > 0 && isSplit)
      return {
        plan: rowPlan(plan, column.cube, [column.path]),
        settings: { form: 'quartiles' },
        ranges,
      };
    // "Orders by channel" asks how they are shared out; "orders per store", how stores differ.
    if (isSplit && cue.startsWith('distribut'))
      return { plan, settings: { form: 'shares' }, ranges };
    const spread = spreadPlan(figure, phrase);
    return spread && { plan: spread, settings: { form: 'histogram' }, ranges };
  },

  async run({ plan, settings: { form } }, desk) {
    if (form === 'shares') return breakdown(plan, desk);
    const points = await pointsOf(plan, ['value'], pipelineFor(desk, WORKING), desk);
    return form === 'quartiles' ? quartiles(points, desk) : histogram(points, desk);
  },
};

async function histogram(points: Points, desk: Desk): Promise<Findings> {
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
  if (count === 0) decline('not-in-data', `No ${noun} that matches has a value.`, 'Widen the question.');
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
  const y = numberColumn('count', { title: `Number of ${plural(noun)}`, role: 'total' });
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
