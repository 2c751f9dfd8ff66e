import { testChange, sidesOf, type Day, type Form, type Sides } from '../../../analysis/index.js';
import { day, daysIn, GRAINS, isoDay, startOf, type Clock, type Window } from '../../../grounding/index.js';
import type { Grain } from '../../../semantic/index.js';
import { askBack } from '../declined.js';
import { shifted } from '../periods.js';
import { holds, type History } from './history.js';
import { contextOf, lengthOf, strayDaysOf } from './like-for-like.js';
import type { Settings } from './settings.js';

export interface Choice extends Sides<Window> {
  /** Why these, where the question left it open. */
  readonly reason?: string;
}

export interface Asked {
  readonly settings: Settings;
  readonly named: readonly Partial<Window>[];
  /** The words for the first of `named`. */
  readonly phrase: string;
  readonly form: Form;
}

const back = (window: Window, unit: Grain, count = 1): Window => ({
  from: shifted(window.from, { [unit]: -count }),
  before: shifted(window.before, { [unit]: -count }),
});

export function choosePeriods(asked: Asked, history: History, clock: Clock): Choice {
  const { compares, step, unit, direction } = asked.settings;
  const [first, second] = asked.named.map(({ from, before = history.before }) => {
    if (from) return { from, before };
    if (compares === 'latest') return { from: history.from, before };
    return askBack('A period without a start has nothing before it. Name its first day, or two periods.',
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

/** The last few weeks, if the move that is asked about began in them and shows less in `usual`. */
function onset(
  usual: Choice,
  history: History,
  form: Form,
  direction: Settings['direction'],
): Choice | undefined {
  const weigh = (choice: Choice) => {
    const context = contextOf(choice, history);
    const days = history.days.flatMap(({ date, whole }): Day[] => {
      const side = holds(choice.after, date)
        ? 'after'
        : holds(choice.before, date)
          ? 'before'
          : 'context';
      return side !== 'context' || (context && holds(context, date))
        ? [{ side, whole, parts: [] }]
        : [];
    });
    const exposure = lengthOf(choice.after, history) / lengthOf(choice.before, history);
    const { z, chance } = testChange(days, {
      form,
      exposure,
      least: 0,
      strayDays: strayDaysOf(choice, history),
    });
    const { before, after } = sidesOf(days);
    const change = form === 'amount' ? after.sum - before.sum : z;
    const sign = direction ? (direction === 'up' ? 1 : -1) : Math.sign(z);
    return { choice, size: z * sign, chance, fits: !direction || change * sign > 0 };
  };
  const plain = weigh(usual);
  const [best] = (plain.fits ? [1, 2, 3, 4] : [1, 2, 3, 4, 6, 8, 12])
    .map((weeks) => {
      const after = { from: shifted(history.before, { week: -weeks }), before: history.before };
      return {
        after,
        before: back(after, 'week', weeks),
        reason: `the move shows most in the last ${weeks === 1 ? '7 days' : `${weeks} weeks`}`,
      };
    })
    .filter(({ before }) => before.from >= history.from)
    .map(weigh)
    .filter(
      ({ size, chance }) => chance < 0.002 && size > 0 && (!plain.fits || size > 1.5 * plain.size),
    )
    .sort((a, b) => b.size - a.size);
  return best?.choice;
}
