import type { Column } from '../../../protocol/index.js';
import { describeQuery, findMember } from '../../../semantic/index.js';
import { cubeOfQuantity } from '../../plan-parts.js';
import { dimensionAt } from '../../resolver/draft.js';
import type { Analysis } from '../analysis.js';
import { withDate } from '../dates.js';
import { decline } from '../declined.js';
import { chartOf } from './chart.js';
import { readExtent } from '../extent.js';
import { deskForExtent } from './for-role.js';
import { readHistories } from './history.js';
import { noticesOf } from './notices.js';
import { forecastGroups } from './outlook.js';
import { cellOf } from '../periods.js';
import { readForecast } from './read-forecast.js';
import { firstShown, type Result } from './result.js';
import { figuresOf, overallBacktest } from './scores.js';
import { settingsSchema, type Settings } from './settings.js';
import { layOut } from './timeline.js';
import { datesOf, summaryOf } from './words.js';

const FIGURES = { forecast: 'Forecast', lower: 'Lower (80%)', upper: 'Upper (80%)' };

export const forecast: Analysis<Settings> = {
  settings: settingsSchema,
  read: readForecast,
  again: 'forecast that',
  async run({ plan, settings }, desk) {
    const { clock, knowledge, rowCap = Infinity } = desk.context;
    const known = dimensionAt(knowledge.model, settings.time);
    const dated = known && withDate(knowledge.model, known);
    const [model, time] = [dated?.model ?? knowledge.model, dated?.time.path ?? settings.time];
    const [measure] = plan.measures;
    if (!measure) decline('usage', 'This forecast has no metric.', 'Ask again with --fresh.');
    // Rows that are laid out ahead, with their number still blank, are not history.
    const isColumn = findMember(model, measure.member)?.kind === 'dimension';
    const counted = isColumn ? measure.member : cubeOfQuantity(measure, model)?.name;
    const dates = deskForExtent(desk, plan, time);
    const extent = await readExtent(time, dates, { counted, model, upToToday: true });
    const timeline = layOut(settings, extent, clock, plan.periods?.[0]);
    const histories = await readHistories(plan, { model, time, extent, timeline }, desk);
    const outlooks = await forecastGroups(histories, timeline, extent, desk);
    const result = { ...histories, extent, timeline, outlooks, test: overallBacktest(outlooks) };
    for (const notice of noticesOf(result)) desk.notice(notice);

    const { grain, origin } = timeline;
    const rows = rowsOf(result);
    const figures = { ...figuresOf(outlooks, result.test), grain, historyPeriods: origin };
    const dimensions = [...plan.dimensions, { member: time, grain }];
    return {
      columns: columnsOf(result),
      rows: rows.slice(0, rowCap),
      truncated: rows.length > rowCap,
      text: summaryOf(result),
      chart: chartOf(result),
      reading: [
        ...describeQuery({ ...plan, dimensions, periods: [] }, model),
        ...datesOf(result),
        { label: 'Model', value: figures.model },
      ],
      figures,
    };
  },
};

function columnsOf({ groupColumns, period, measure }: Result): Column[] {
  const figures = Object.entries(FIGURES).map(([name, title]): Column => ({
    ...measure,
    name,
    title,
    nativeType: 'DOUBLE',
    role: 'figure',
  }));
  return [...groupColumns, period, ...figures];
}

function rowsOf({ outlooks, timeline }: Result) {
  const { starts, origin, grain } = timeline;
  const dates = starts.slice(origin).map((start) => cellOf(start, grain));
  return outlooks.flatMap(({ cells, forecast: { point, lower, upper } }) =>
    dates
      .map((date, step) => [
        ...cells,
        date,
        ...[point, lower, upper].map((part) => part[step] ?? null),
      ])
      .slice(firstShown(timeline) - origin),
  );
}
