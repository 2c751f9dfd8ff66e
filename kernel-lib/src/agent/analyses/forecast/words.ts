import { isoDay } from '../../../grounding/index.js';
import { formatCell, type Column } from '../../../protocol/index.js';
import { counted, percent } from '../../../semantic/index.js';
import { firstNames, type Outlook } from './outlook.js';
import { firstShown, periodName, spanName, type Result } from './result.js';
import { baselineWins } from './scores.js';

const MOST_NAMED = 3;

/** A forecast has no cents to speak of. */
function amount(value: number, column: Column): string {
  const rounded = Math.abs(value) >= 1000 ? Math.round(value) : Number(value.toPrecision(3));
  return formatCell(rounded, { ...column, nativeType: 'DOUBLE', role: 'total' });
}

export function summaryOf(result: Result): string {
  const { timeline, outlooks, measure, extent, groupColumns } = result;
  const { origin, starts, firstAsked, grain } = timeline;
  const from = firstShown(timeline);
  const last = starts.length - 1 - origin;
  const write = (value = 0) => amount(value, measure);
  const total = (values: readonly (number | null)[]) =>
    values.reduce<number>((sum, one) => sum + (one ?? 0), 0);
  const ahead = ({ forecast }: Outlook) => total(forecast.point.slice(from - origin));
  const at = ({ forecast: { point, lower, upper } }: Outlook, step: number) =>
    `${write(point[step])} (80% interval ${write(lower[step])} to ${write(upper[step])})`;
  const isTotal = measure.role === 'total' && starts.length - from > 1;
  const span = spanName(result, isTotal ? from : starts.length - 1, starts.length);
  const figure = (outlook: Outlook) => (isTotal ? write(ahead(outlook)) : at(outlook, last));
  const heading = `${measure.title ?? measure.name}, forecast ${isTotal ? 'over' : 'for'} ${span}`;
  const [only] = groupColumns.length === 0 ? outlooks : [];

  const lines = [];
  if (timeline.isOld)
    lines.push(
      `The data ends on ${isoDay(extent.last)}, so this forecast runs on from there and not from today.`,
    );
  if (only) {
    lines.push(`${heading}: ${figure(only)}.`);
    if (starts.length - from > 1)
      lines.push(`For ${periodName(result, starts[from])} it is ${at(only, from - origin)}.`);
    const recorded = only.values.slice(firstAsked - only.offset);
    const isWhole = firstAsked >= only.offset && !recorded.includes(null) && !timeline.isCut;
    if (timeline.isNamed && firstAsked < origin && measure.role === 'total' && isWhole) {
      const sum = write(total(recorded) + ahead(only));
      lines.push(
        `With the ${write(total(recorded))} of the ${counted(recorded.length, grain)} before, that makes ${sum}.`,
      );
    }
  } else {
    const named = outlooks.map((each) => `${each.name} ${figure(each)}`);

    lines.push(`${heading}: ${firstNames(named, MOST_NAMED)}.`);
  }
  return `${lines.join(' ')}\n${backtestText(result)}`;
}

function backtestText({ test, timeline: { grain }, measure, outlooks }: Result): string {
  if (!test) return 'The history is too short for a backtest, so treat this as a rough guide.';
  const { model, baseline, periods, baselineLag } = test;
  const rival =
    baselineLag > 1
      ? `the seasonal-naive baseline (the value ${counted(baselineLag, grain)} before)`
      : 'the naive baseline (the last value)';
  const errors =
    model.mape !== null && baseline.mape !== null
      ? `MAPE ${percent(model.mape)}, against ${percent(baseline.mape)} for ${rival}`
      : `mean absolute error ${amount(model.mae, measure)}, against ${amount(baseline.mae, measure)} for ${rival}. MAPE has no meaning here, as the values touch or cross zero`;
  const mean = outlooks.length > 1 ? ', as a mean over the groups' : '';
  const verdict = baselineWins(test)
    ? ' The baseline did better there, so trust this forecast less.'
    : '';
  return `Backtest on the last ${counted(periods, grain)}${mean}: ${errors}.${verdict}`;
}

export function datesOf(result: Result) {
  const { timeline } = result;
  return [
    { label: 'History', value: spanName(result, 0, timeline.origin) },
    { label: 'Forecast', value: spanName(result, firstShown(timeline), timeline.starts.length) },
  ].map(({ label, value }) => ({ label, value: value.replace(/^the (?=\d)/, '') }));
}
