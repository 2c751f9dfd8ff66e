import { z } from 'zod';
import type { Analysis } from '../analysis.js';
import { breakdown, readBreakdown } from './breakdown.js';
import { readFigure, rowPlan } from './figure.js';
import { histogram } from './histogram.js';
import { Phrase } from './phrase.js';
import { pipelineFor } from './pipeline.js';
import { pointsOf } from './points.js';
import { quartiles } from './quartiles.js';
import { averagedFigure, spreadPlan } from './spread.js';

const CUE =
  /\b(?:(?:frequency )?distribution|(?<=^how (?:is|are|was|were) .*)distributed|histogram|quartiles)\b/i;
const WORKING = 'step value n minimum q1 median q3 maximum mean stddev bin missing whole';

export const distribution: Analysis<{ form: 'histogram' | 'quartiles' | 'shares' }> = {
  settings: z.object({ form: z.enum(['histogram', 'quartiles', 'shares']) }),

  async read(wording) {
    const phrase = await Phrase.of(wording);
    const cue = phrase?.takeCue(CUE)?.[0].toLowerCase();
    if (!phrase || !cue) return undefined;
    phrase.take(/^how(?= (is|are|was|were)\b)/i);
    const isAcross = /\bacross\b/i.test(phrase.text);
    phrase.text = phrase.text.replace(/\bacross\b/i, 'by');
    const figure = (await readFigure(phrase)) ?? (await averagedFigure(phrase));
    if (!figure) return readBreakdown(phrase);
    const { plan, column, ranges, request } = figure;
    const isSplit = request.groups.some(({ word }) => /\b(by|each)\b/.test(word)) || isAcross;
    if (column && plan.dimensions.length > 0 && isSplit)
      return {
        plan: rowPlan(plan, column.cube, [column.path]),
        settings: { form: 'quartiles' },
        ranges,
      };
    // "Orders by channel" asks how they are shared out; "orders per store", how stores differ.
    if (isSplit && cue.startsWith('distribut'))
      return { plan, settings: { form: 'shares' }, ranges };
    const spread = spreadPlan(figure, phrase);
    return spread && { plan: spread, settings: { form: 'histogram' }, ranges };
  },

  async run({ plan, settings: { form } }, desk) {
    if (form === 'shares') return breakdown(plan, desk);
    const points = await pointsOf(plan, ['value'], pipelineFor(desk, WORKING), desk);
    return form === 'quartiles' ? quartiles(points, desk) : histogram(points, desk);
  },
};
