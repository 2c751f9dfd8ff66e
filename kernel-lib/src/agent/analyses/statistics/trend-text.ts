import {
  counted,
  datesText,
  inSentence,
  listed,
  lowerFirst,
  percent,
  type SourceValue,
} from '../../../semantic/index.js';
import type { Findings } from '../analysis.js';
import { shifted } from '../periods.js';
import { barChart } from './bar-chart.js';
import { numberColumn } from './columns.js';
import { amountText } from './words.js';
import type { Fit } from './trend-fit.js';
import type { Periods } from './whole-periods.js';

function slopeText(slope: number, value: SourceValue, { grain }: Periods): string {
  const size = amountText(Math.abs(slope), value);
  return `${value.format === 'percent' ? size.replace('%', ' percentage points') : size} a ${grain}`;
}

const seasonsOf = ({ grain }: Periods) => (grain === 'day' ? 'the day of the week' : 'the season');

export function methodText(fits: readonly Fit[], periods: Periods): string {
  const seasonal = fits.filter(({ isSeasonal }) => isSeasonal).length;
  const some = seasonal < fits.length ? ` in ${counted(seasonal, 'group')}` : '';
  const seasons = seasonal > 0 ? `allowing for ${seasonsOf(periods)}${some}` : 'with no seasons';
  return `Least-squares line through whole ${periods.grain}s, ${seasons}`;
}

export function ofOne(fit: Fit, value: SourceValue, periods: Periods): string {
  const text = findingOf(fit, value, periods);
  if (fit.isSeasonal) return `Allowing for ${seasonsOf(periods)}, ${lowerFirst(text)}`;
  const isClear = fit.direction === 'up' || fit.direction === 'down';
  return isClear && periods.before < shifted(periods.from, { year: 2 })
    ? `${text} In under two years, a season can look like a trend.`
    : text;
}

function findingOf(fit: Fit, value: SourceValue, periods: Periods): string {
  const span = `${counted(fit.periods, periods.grain)} (${datesText(periods)})`;
  if (fit.direction === 'flat')
    return `${value.title} stayed at ${amountText(fit.intercept, value)} in all ${span}.`;
  const line = `${fit.slope < 0 ? 'falls' : 'rises'} by ${slopeText(fit.slope, value, periods)}`;
  if (fit.jump)
    return `There is no steady trend in ${inSentence(value.title)} over ${span}, but the latest ${periods.grain} stands apart: ${amountText(fit.jump.latest, value)}, against a median of ${amountText(fit.jump.median, value)}.`;
  if (fit.direction === 'unclear')
    return `There is no clear trend in ${inSentence(value.title)} over ${span}. The best straight line ${line}, which the ups and downs alone could produce.`;
  const share = percent(fit.rSquared ?? 0);
  return `The trend in ${inSentence(value.title)} is ${fit.direction ?? ''} over ${span}. The best straight line ${line}, and accounts for ${share} of the variation${fit.isSeasonal ? ' that is left' : ''}.`;
}

export function ofGroups(
  fits: readonly (Fit & { label: string })[],
  value: SourceValue,
  periods: Periods,
): Pick<Findings, 'text' | 'figures' | 'chart'> {
  const going = (way: string) => fits.filter(({ direction }) => direction === way);
  const [up, down] = [going('up'), going('down').reverse()];
  const named = (way: string, some: typeof fits) =>
    some.length > 0
      ? [
          `${way} for ${listed(
            some.map(({ label }) => label),
            5,
          )}`,
        ]
      : [];
  const sides = [named('up', up)[0] ?? 'up for none', named('down', down)[0] ?? 'down for none'];
  const clear = up.length + down.length > 0 && sides.join(', and ');
  const others = fits.length - up.length - down.length;
  const subject = `Over ${counted(periods.count, periods.grain)} (${datesText(periods)})`;
  const rest =
    others > 0
      ? ` The other ${counted(others, 'group')} show${others === 1 ? 's' : ''} no clear trend.`
      : '';
  const luck = fits.length >= 10 ? ' About one group in twenty would show one by chance.' : '';
  const apart = named(
    `The latest ${periods.grain} stands apart`,
    fits.filter(({ jump }) => jump),
  );
  const found = clear
    ? `${subject}, the trend in ${inSentence(value.title)} is ${clear}.${rest}${luck}`
    : `${subject}, none of the ${counted(fits.length, 'group')} shows a clear trend in ${inSentence(value.title)}.`;
  return {
    text: [found, ...apart.map((sentence) => `${sentence}.`)].join(' '),
    figures: { groups: fits.length, up: up.length, down: down.length, grain: periods.grain },
    chart: barChart(
      fits.flatMap(({ label, slope, direction }) => (direction ? [[label, slope] as const] : [])),
      numberColumn('slope', { ...value, title: `Change a ${periods.grain}` }),
    ),
  };
}
