import { stepBackIn, type Grounding } from '../../grounding/index.js';
import type { Candidate, Inquiry } from '../inquiry.js';
import { isSameRange, rangesIn } from '../recall/ranges.js';
import { anchorPeriods } from '../steps/ground.js';
import { ANALYSES } from './registry.js';
import { reword } from './reword.js';
import { wordingOf } from './wording.js';

/** More than the rules read and an analysis adds. Each would be tried in several wordings. */
const MOST_WORDS = 60;

/** The first of these analyses that can read the words. */
export async function readAnalysis(
  kinds: readonly string[],
  grounding: Grounding,
  inquiry: Inquiry,
): Promise<Candidate | undefined> {
  if (grounding.words.length > MOST_WORDS) return undefined;
  for (const kind of kinds) {
    const found = await (await ANALYSES[kind]?.load())?.read(wordingOf(inquiry, grounding));
    if (!found) continue;
    const { plan, settings, ranges } = found;
    const analysis = { kind, settings };
    const wording = grounding.question;
    return { sql: '', trust: 'compiled', plan, analysis, wording, ranges, period: ranges[0] };
  }
  return undefined;
}

/** The analysis before, with the one value, period or metric that a follow-up names. */
export async function amendedAnalysis(inquiry: Inquiry): Promise<Candidate | undefined> {
  const { earlier, grounding, context } = inquiry;
  if (!earlier?.analysis) return undefined;
  const { kind } = earlier.analysis;
  const analysis = await ANALYSES[kind]?.load();
  const said = grounding.words.map(({ folded }) => folded).join(' ');
  const step = stepBackIn(said.replace(/^(in|for) /, ''));
  const stepped =
    step && analysis?.stepBack?.(analysis.settings.parse(earlier.analysis.settings), step);
  if (stepped) {
    const { plan, ranges, period } = earlier;
    return {
      sql: '',
      trust: 'compiled',
      analysis: { kind, settings: stepped },
      plan,
      ranges,
      period,
    };
  }
  const ground = async (words: string) =>
    anchorPeriods(await context.knowledge.grounder.ground(words, context), inquiry);
  const wording = earlier.wording ?? analysis?.again;
  const words = wording && reword(await ground(wording), grounding);
  const candidate = words ? await readAnalysis([kind], await ground(words), inquiry) : undefined;
  // The new wording spells "the month before" as dates, which a pin could not move.
  const steps = [...rangesIn(grounding), ...earlier.ranges].filter(({ back }) => back?.length);
  const ranges = candidate?.ranges?.map(
    (range) => steps.find((each) => isSameRange(each, range)) ?? range,
  );
  return candidate && { ...candidate, ranges, period: ranges?.[0] };
}
