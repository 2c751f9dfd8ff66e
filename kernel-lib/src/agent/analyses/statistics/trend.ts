import { numberOf, withMeanings } from '../../../protocol/index.js';
import { counted, type SourceValue } from '../../../semantic/index.js';
import type { Analysis } from '../analysis.js';
import { decline } from '../declined.js';
import { numberColumn } from './columns.js';
import { keySql, pipelineFor } from './pipeline.js';
import { readTrend } from './read-trend.js';
import { labelOf, readingOf } from './words.js';
import { recordsOf } from './rows.js';
import { cycleOf } from './seasons.js';
import { grainSettings, type GrainSettings } from './settings.js';
import { filledSeries, periodsOf } from './series.js';
import { fitSteps, judge, LEAST_POINTS, WORKING } from './trend-fit.js';
import { methodText, ofGroups, ofOne } from './trend-text.js';
import { within } from './whole-periods.js';

export const trend: Analysis<GrainSettings> = {
  settings: grainSettings,

  read: readTrend,

  async run({ plan, settings }, desk) {
    const periods = await periodsOf(plan, desk, {
      open: settings.isGrainOpen && 'longest',
      least: LEAST_POINTS,
    });
    const pipe = pipelineFor(desk, WORKING);
    const series = filledSeries(pipe, plan, periods, ['value']);
    const value = series.values[0] as SourceValue;
    const parts = series.keys.filter(({ grain }) => !grain);
    const shown = parts.filter(({ isShown }) => isShown);
    const cycle = cycleOf(periods);
    const { fitted, fits } = fitSteps(pipe, series, parts, periods.count, cycle);
    const lines = await desk.query(
      'Fitting a straight line',
      pipe.finish(
        `SELECT ${[...keySql(shown), 'slope, intercept, r_squared, periods, autocorrelation, latest, median, iqr', ...(cycle ? ['seasonal'] : [])].join(', ')}`,
        `FROM ${fits}`,
        parts.length > 0 ? `ORDER BY slope DESC NULLS LAST, ${keySql(parts).join(', ')}` : '',
      ),
    );
    const judged = recordsOf(lines).map((row) => ({
      ...judge(row, cycle),
      label: labelOf(row, shown),
    }));
    const reading = readingOf(within(plan, periods), desk, {
      Method: methodText(judged, periods),
    });
    if (parts.length > 0) {
      const known = [
        ...shown,
        ...['latest', 'median', 'iqr'].map((name) =>
          numberColumn(name, { ...value, title: undefined }),
        ),
        numberColumn('slope', { ...value, title: `Change a ${periods.grain}`, role: 'change' }),
        numberColumn('intercept', { ...value, title: `Line in the first ${periods.grain}` }),
      ];
      return { ...withMeanings(lines, known), ...ofGroups(judged, value, periods), reading };
    }

    const [fit] = judged;
    if (fit?.direction === undefined) {
      const has = `${value.title} has a value in ${counted(fit?.periods ?? 0, periods.grain)}`;
      decline(
        'not-in-data',
        `${has}, and a trend needs ${LEAST_POINTS}.`,
        'Ask for a longer time.',
      );
    }
    const [time] = keySql(series.keys);
    const table = withMeanings(
      await desk.query(
        'Laying the line beside the figures',
        pipe.finish(
          `SELECT ${time ?? ''}, value AS ${pipe.name(value.name)}, trend_line`,
          `FROM ${fitted}`,
          'ORDER BY step',
        ),
      ),
      [
        ...series.keys,
        numberColumn(value.name, value),
        numberColumn('trend_line', { ...value, title: 'Trend line' }),
      ],
    );
    const [x = numberColumn('period'), y = x] = table.columns;
    const drawn = [value.title, 'Trend line'].map((name, at) => ({
      name,
      x: table.rows.map(([start]) => start as string),
      y: table.rows.map((row) => numberOf(row[at + 1])),
    }));
    const { slope, intercept, rSquared, chance, direction } = fit;
    return {
      ...table,
      text: ofOne(fit, value, periods),
      reading,
      chart: { kind: 'line', x, panels: [{ y, series: drawn }], notes: [] },
      figures: {
        direction,
        slope,
        intercept,
        rSquared,
        pValue: chance,
        n: fit.periods,
        seasonal: fit.isSeasonal ? 'yes' : 'no',
        grain: periods.grain,
      },
    };
  },
};
