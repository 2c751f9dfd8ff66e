import { sidesOf, testChange, type Day, type Form } from '../../../analysis/index.js';
import { shifted } from '../periods.js';
import { holds, type History } from './history.js';
import { wayOf, type Settings } from './settings.js';
import { back, contextOf, lengthOf, strayDaysOf, type Choice } from './windows.js';

/** The last few weeks, if the move that is asked about began in them and shows less in `usual`. */
export function onset(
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
    const sign = wayOf(direction, z);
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
