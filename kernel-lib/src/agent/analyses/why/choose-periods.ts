import type { Form } from '../../../analysis/index.js';
import {
  day,
  daysIn,
  GRAINS,
  isoDay,
  startOf,
  type Clock,
  type Window,
} from '../../../grounding/index.js';
import type { Grain } from '../../../semantic/index.js';
import { askBack } from '../declined.js';
import { shifted } from '../periods.js';
import type { History } from './history.js';
import { onset } from './onset.js';
import type { Settings } from './settings.js';
import { back, type Choice } from './windows.js';

interface Asked {
  readonly settings: Settings;
  readonly named: readonly Partial<Window>[];
  /** The words for the first of `named`. */
  readonly phrase: string;
  readonly form: Form;
}

export function choosePeriods(asked: Asked, history: History, clock: Clock): Choice {
  const { compares, step, unit, direction } = asked.settings;
  const [first, second] = asked.named.map(({ from, before = history.before }) => {
    if (from) return { from, before };
    if (compares === 'latest') return { from: history.from, before };
    return askBack(
      'A period without a start has nothing before it. Name its first day, or two periods.',
    );
  });
  const lastWhole = (grain: Grain, end = history.before): Window => {
    const before = isoDay(startOf(day(end), grain, clock.calendar));
    return { from: shifted(before, { [grain]: -1 }), before };
  };
  const latest = (grain: Grain, against = grain, end?: string): Choice => {
    if (grain === 'hour') askBack('Hours cannot be compared. Name days or longer periods.');
    const after = lastWhole(grain, end);
    return { after, before: back(after, against), reason: `the last whole ${grain}` };
  };
  const coarse =
    history.cadence === 'year' || history.cadence === 'quarter' ? history.cadence : 'month';
  if (first && second) return { after: first, before: second };
  if (compares === 'latest') {
    const grain = unit ?? (step === 'year' ? coarse : step) ?? coarse;
    return latest(
      grain,
      step ?? grain,
      first && first.before < history.before ? first.before : undefined,
    );
  }
  if (compares === 'current' && step) {
    const from = isoDay(startOf(day(shifted(history.before, { day: -1 })), step, clock.calendar));
    const after = { from, before: shifted(from, { [step]: 1 }) };
    const isTooYoung = step === 'year' && daysIn({ from, before: history.before }) < 28;
    return isTooYoung
      ? latest(coarse, step)
      : { after, before: back(after, step), reason: `the latest ${step}` };
  }
  if (first && compares === 'baseline') {
    const grain = GRAINS.find(
      (each) => each !== 'hour' && shifted(first.from, { [each]: 1 }) === first.before,
    );
    const after = grain
      ? lastWhole(grain)
      : { from: shifted(history.before, { day: -daysIn(first) }), before: history.before };
    return { after, before: first, reason: `the last whole ${grain ?? 'period of that length'}` };
  }
  if (first) return withBaseline(first, asked, history, clock);

  const grains = [coarse, 'week', 'day'] as const;
  const usual = latest(
    grains.find((grain) => latest(grain).before.from >= shifted(history.from, { day: -3 })) ??
      'day',
  );
  return (history.cadence === 'day' && onset(usual, history, asked.form, direction)) || usual;
}

function withBaseline(
  named: Window,
  { settings, phrase }: Asked,
  history: History,
  clock: Clock,
): Choice {
  const toDate = /\b([ymqw])td\b|(day|week|month|quarter|year) (?:to date|so far)|so far this (\w+)/
    .exec(phrase)
    ?.slice(1)
    .find(Boolean);
  const unit = settings.step ?? GRAINS.find((grain) => toDate && grain.startsWith(toDate));
  const months = day(named.before).diff(day(named.from), 'months').months;
  const isMonths = named.from.endsWith('-01') && Number.isInteger(months);
  const isOpen = phrase.startsWith('since') && !unit;
  const after =
    isOpen && named.from < history.before ? { ...named, before: history.before } : named;
  // A few days are set against the same weekdays.
  const earlier = (window: Window) =>
    unit
      ? back(window, unit)
      : isMonths && !isOpen
        ? back(window, 'month', months)
        : back(window, 'day', Math.max(7, daysIn(after)));
  if (after.from !== clock.today || history.before !== clock.today)
    return { after, before: earlier(after) };
  const whole =
    daysIn(after) === 1 && !unit
      ? back(after, 'day')
      : { from: earlier(after).from, before: after.from };
  return { after: whole, before: earlier(whole), reason: 'the period named has no whole day yet' };
}
