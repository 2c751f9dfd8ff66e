import type { Form, Sides } from '../../../analysis/index.js';
import { stepBack, type Window } from '../../../grounding/index.js';
import {
  datesText,
  describeQuery,
  type Filter,
  type MetricQuery,
} from '../../../semantic/index.js';
import { dimensionAt } from '../../resolver/draft.js';
import type { Brief, Desk } from '../analysis.js';
import { askBack } from '../declined.js';
import { choosePeriods } from './choose-periods.js';
import { withDate } from '../dates.js';
import { rowsOf, type Frame, type Subject } from './facts.js';
import { historyOf } from './history.js';
import { filterLabel, windowLabel } from './labels.js';
import { coveredAlike } from './like-for-like.js';
import type { Settings } from './settings.js';
import { contextOf, lengthOf, strayDaysOf } from './windows.js';

/** The two sides, settled. */
export interface Comparison {
  readonly subject: Subject;
  readonly frame: Frame;
  readonly form: Form;
  readonly labels: Sides<string>;
  readonly reading: readonly { label: string; value: string }[];
  /** These are for periods only. `lengths` are in `unit`s. */
  readonly windows?: Sides<Window>;
  readonly lengths?: Sides<number> & { readonly unit: string };
  readonly context?: Window;
  /** True when rows come on evenly spaced dates. */
  readonly isRegular: boolean;
  readonly strayDays: number;
}

export async function comparisonOf(
  { plan, settings, ranges }: Brief<Settings>,
  desk: Desk,
): Promise<Comparison> {
  const { knowledge, clock } = desk.context;
  const known = dimensionAt(knowledge.model, settings.time);
  const { model, time } = known
    ? withDate(knowledge.model, known)
    : { model: knowledge.model, time: undefined };
  if (known) knowledge.limits?.check({ ...plan, periods: [{ member: known.path }] }, model);
  const context = { model, catalog: knowledge.catalog, calendar: clock.calendar };
  const { periods = [], filters = [], measures, segments } = plan;
  const named = periods
    .filter(({ member }) => member === settings.time)
    .map(({ from, before }) => ({ from, before }));
  const { back = [] } = settings;
  const earlier = <Dates extends Partial<Window>>(window: Dates): Dates => {
    const { from, before } = back.reduce(stepBack, { ...window, phrase: '' });
    return { ...window, from, before };
  };
  const fixed = periods.filter(({ member }) => member !== settings.time);
  const bounds = fixed.flatMap(({ member, from, before }): Filter[] => [
    ...(from ? [{ member, operator: 'gte' as const, values: [from] }] : []),
    ...(before ? [{ member, operator: 'lt' as const, values: [before] }] : []),
  ]);
  const [after, before] = settings.compares === 'segments' ? filters.slice(-2) : [];
  const shared = [...(after ? filters.slice(0, -2) : filters), ...bounds];
  const own: MetricQuery = { measures, dimensions: [], segments, filters: shared };
  const { above, below } = rowsOf(own, context);
  const form = above && !below ? 'amount' : 'ratio';
  const reading = describeQuery({ ...own, dimensions: plan.dimensions }, model);

  if (after && before) {
    if (back.length > 0 && named.length === 0)
      askBack('That compared all dates, so no period lies before it. Name one.');
    const either =
      before.operator === 'in' ? [{ ...after, values: [...after.values, ...before.values] }] : [];
    const labels = { before: filterLabel(before), after: filterLabel(after) };
    const dates = describeQuery(
      { ...own, periods: periods.filter((period) => !fixed.includes(period)).map(earlier) },
      model,
    ).find(({ label }) => label === 'Period');
    const title = dimensionAt(model, after.member)?.title ?? after.member;
    return {
      subject: { context, time, dimensions: [], plan: { ...own, filters: [...shared, ...either] } },
      frame: { windows: named.map(earlier), after },
      ...{ form, labels, isRegular: true, strayDays: 1 },
      reading: [
        ...reading,
        dates ?? { label: 'Period', value: 'All dates' },
        { label: 'Comparing', value: `${title}: ${labels.after} with ${labels.before}` },
      ],
    };
  }
  if (!time) {
    askBack(
      `It is not known which date ${reading[0]?.value.toLowerCase() ?? 'this'} goes by. Name one, as in “… by ship date in March”, or compare two segments.`,
    );
  }
  const subject = { context, time, dimensions: [], plan: own };
  const [earliest] = named.flatMap(({ from }) => from ?? []).sort();
  const history = await historyOf(subject, time, { earliest, back }, desk);
  const choice = choosePeriods(
    { settings, named, form, phrase: ranges[0]?.phrase ?? '' },
    history,
    clock,
  );
  const windows = coveredAlike(
    { before: earlier(choice.before), after: earlier(choice.after) },
    history,
    desk,
  );
  const { cadence = 'day' } = history;
  const note =
    (back.length > 0 ? undefined : choice.reason) ?? (known === time ? time.title : undefined);
  return {
    ...{ subject, form, windows, context: contextOf(windows, history) },
    frame: { windows: [windows.before, windows.after], after: windows.after },
    labels: { before: windowLabel(windows.before), after: windowLabel(windows.after) },
    lengths: {
      before: lengthOf(windows.before, history),
      after: lengthOf(windows.after, history),
      unit: cadence,
    },
    isRegular: history.cadence !== undefined,
    strayDays: strayDaysOf(windows, history),
    reading: [
      ...reading,
      {
        label: 'Period',
        value: datesText(windows.after) + (note ? ` (${note})` : ''),
      },
      { label: 'Compared with', value: datesText(windows.before) },
    ],
  };
}
