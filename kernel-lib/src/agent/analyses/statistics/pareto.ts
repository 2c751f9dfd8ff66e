import pluralize from 'pluralize';
import { formatCount, numberOf, withMeanings } from '../../../protocol/index.js';
import { counted, inSentence, percent, type SourceValue } from '../../../semantic/index.js';
import type { Analysis } from '../analysis.js';
import { decline } from '../declined.js';
import { barChart } from './bar-chart.js';
import { numberColumn, shareColumn } from './columns.js';
import { keySql, pipelineFor, shownKeys } from './pipeline.js';
import { pointsOf } from './points.js';
import { paretoSettings, readPareto, type ParetoSettings } from './read-pareto.js';
import { amountText, labelOf, readingOf } from './words.js';
import { numbersOf, recordsOf } from './rows.js';
import { singledOut } from './singled-out.js';

const WORKING = 'step value running whole place share cumulative_share vital';

export const pareto: Analysis<ParetoSettings> = {
  settings: paretoSettings,

  read: readPareto,

  async run({ plan, settings: { share, onlyVital, topShare, topCount } }, desk) {
    const pipe = pipelineFor(desk, WORKING);
    const points = await pointsOf(plan, ['value'], pipe, desk);
    const value = points.values[0] as SourceValue;
    const subject = inSentence(value.title);
    if (!value.isAdditive) {
      const cause = `${value.title} for each ${points.noun} does not add up to a total, so no ${points.noun} has a share of it.`;
      decline('not-in-data', cause, 'Ask for a sum or a count, or for a ranking.');
    }
    const order = ['value DESC', ...keySql(points.keys)].join(', ');
    const ranked = pipe.step(
      'ranked',
      'SELECT *, sum(value) OVER () AS whole,',
      `  row_number() OVER (ORDER BY ${order}) AS place,`,
      `  sum(value) OVER (ORDER BY ${order} ROWS UNBOUNDED PRECEDING) AS running`,
      `FROM ${points.name}`,
      'WHERE value > 0',
    );
    const top = topShare
      ? `greatest(1, ${topShare} * ${pipe.sql.double(`(SELECT count(*) FROM ${points.name})`)} + 1e-9)`
      : topCount;
    // Ties are in or out together, but the top ten are ten: their share is the same whichever is cut.
    const isVital = top
      ? `place <= ${top}`
      : `min(running - value) OVER (PARTITION BY value) / whole < ${share} - 1e-12`;
    const marked = pipe.step('marked', `SELECT *, ${isVital} AS vital`, `FROM ${ranked}`);
    const of = numbersOf(
      await desk.query(
        'Counting the few that matter',
        pipe.finish(
          'SELECT count(*) FILTER (WHERE vital) AS vital, max(whole) AS total,',
          '  max(running / whole) FILTER (WHERE vital) AS reached,',
          `  (SELECT count(*) FROM ${points.name}) AS n,`,
          `  (SELECT count(*) FROM ${points.name} WHERE value < 0) AS negatives,`,
          `  (SELECT sum(value) FROM ${points.name} WHERE value < 0) AS negative_total`,
          `FROM ${marked}`,
        ),
      ),
    );
    const [vital, n, total, negatives] = [of('vital'), of('n'), of('total'), of('negatives')];
    if (!(total > 0))
      decline('not-in-data', `No ${points.noun} has ${subject} above zero.`, 'Widen the question.');

    const found = await singledOut(points, `FROM ${marked} WHERE vital`, desk);
    const keys = shownKeys(points);
    const sql = pipe.finish(
      `SELECT ${keySql(keys).join(', ')}, value AS ${pipe.name(value.name)},`,
      `  value / whole AS share, running / whole AS cumulative_share${onlyVital ? '' : ', vital'}`,
      `FROM ${marked}`,
      onlyVital ? 'WHERE vital' : '',
      'ORDER BY place',
    );
    const y = numberColumn(value.name, { ...value, role: 'total' });
    const running = shareColumn('cumulative_share', 'Cumulative share');
    const table = withMeanings(await desk.query('Ranking them', sql, { mayBeCut: true }), [
      ...keys,
      y,
      shareColumn('share', 'Share'),
      running,
      { name: 'vital', title: `In the first ${percent(share)}` },
    ]);
    const rows = recordsOf(table);
    const barsOf = (column: typeof y) =>
      barChart(
        rows.map((row) => [labelOf(row, keys), numberOf(row[column.name])]),
        column,
      );
    const [bars, shares] = [barsOf(y), barsOf(running)];
    const [first = {}] = rows;
    const aside =
      negatives > 0
        ? ` That total leaves out ${counted(negatives, points.noun)} below zero, which come${negatives === 1 ? 's' : ''} to ${amountText(of('negative_total'), value)}.`
        : '';
    return {
      ...table,
      ...found,
      text:
        `${top ? 'The top ' : ''}${formatCount(vital)} of ${counted(n, points.noun)} (${percent(vital / n)}) make${vital === 1 ? 's' : ''} up ${percent(of('reached'))} of ${subject}, out of ${amountText(total, value)}.${aside}` +
        ` First is ${labelOf(first, keys)}, with ${percent(numberOf(first.share) ?? 0)}.`,
      reading: readingOf(points.plan, desk, {
        Method: top
          ? `The highest of the ${pluralize(points.noun)} that have rows, as a share of the total above zero`
          : `The fewest that reach ${percent(share)} of the total above zero, and any that tie with them`,
      }),
      chart: bars && shares && { ...bars, panels: [...bars.panels, ...shares.panels] },
      figures: { vital, n, ...(!top && { share }), reached: of('reached'), total, negatives },
    };
  },
};
