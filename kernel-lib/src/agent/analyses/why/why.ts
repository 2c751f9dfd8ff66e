import { dimensionAt } from '../../resolver/draft.js';
import type { Analysis } from '../analysis.js';
import { comparisonOf } from './comparison.js';
import { findingsOf } from './findings.js';
import { investigate } from './investigate.js';
import { readWhy } from './read-why.js';
import { settingsSchema, type Settings } from './settings.js';

/** Explains a metric's change between two periods, or its gap between two segments. */
export const why: Analysis<Settings> = {
  settings: settingsSchema,
  read: readWhy,
  again: 'why did it change',
  // What was taken for granted was said of another period.
  stepBack: ({ time, compares, unit, step, back = [] }, more) => ({
    ...{ compares, back: [...back, more] },
    ...{ ...(time && { time }), ...(unit && { unit }), ...(step && { step }) },
  }),
  async run(brief, desk) {
    const { model } = desk.context.knowledge;
    const only = brief.plan.dimensions.flatMap(({ member }) => dimensionAt(model, member) ?? []);
    const comparison = await comparisonOf(brief, desk);
    return findingsOf(
      comparison,
      await investigate(comparison, only, desk),
      brief.settings.direction,
    );
  },
};
