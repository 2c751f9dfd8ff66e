import { mentionsOf } from '../../grounding/index.js';
import type { Inquiry } from '../inquiry.js';
import { picksThings } from './findings.js';
import type { Leg } from './itinerary.js';
import { pointersIn } from './pointers.js';
import { ALL_TIME, EXPLAINS, inScene, isDatedAlike, losesCondition, sceneOf } from './scene.js';
import { sketch, type Sketch } from './sketch.js';
import { wordingsOf, type Rewording } from './wordings.js';

export interface Linked {
  readonly leg: Leg;
  readonly read: Sketch;
}

const SINGLES_OUT = [EXPLAINS, 'outliers', 'pareto'];

/** Makes each piece a whole question, from the words of the pieces before it. */
export async function linkLegs(pieces: readonly string[], inquiry: Inquiry): Promise<Linked[]> {
  const linked: Linked[] = [];
  for (const piece of pieces) {
    const read = await sketch(piece, inquiry);
    linked.push(
      linked.length > 0 ? await link(read, linked, inquiry) : { leg: { question: piece }, read },
    );
  }
  return linked;
}

async function link(own: Sketch, before: readonly Linked[], inquiry: Inquiry): Promise<Linked> {
  const { model } = inquiry.context.knowledge;
  const { grounding } = own;
  const pointers = pointersIn(grounding);
  const picker = before.findLastIndex(({ read }) =>
    read.analysis
      ? SINGLES_OUT.includes(read.analysis)
      : read.plan
        ? picksThings(read.plan, model)
        : /^(which|who)\b|\btop\b/i.test(read.words),
  );
  const earlier =
    before[pointers.length > 0 && picker >= 0 ? picker : before.length - 1]?.read ?? own;
  const scene = sceneOf(earlier.grounding);
  const isRanked = mentionsOf(grounding, 'rank').length > 0;
  const { read: first, borrows } = await firstRead(
    own,
    wordingsOf(grounding, pointers, earlier.grounding),
    inquiry,
  );
  let read = first;
  if (borrows === 'all')
    return { leg: { question: read.words, about: before.at(-1)?.leg.about }, read };
  const hasItsMetric = borrows === 'metric';
  const leans = pointers.length > 0 || hasItsMetric;

  const isExplained = earlier.analysis === EXPLAINS;
  // After "why did revenue drop?", "it" is the revenue. After "revenue in the West", the West or the revenue.
  const isAboutWords =
    (isExplained && hasItsMetric) ||
    (picker < 0 &&
      pointers.every(({ isPlural }) => !isPlural) &&
      (hasItsMetric || scene.places.length > 0));
  // A month that was found sets the scene, as one that was named does.
  const isThen =
    picker === before.length - 1 &&
    earlier.plan?.limit?.count === 1 &&
    earlier.plan.dimensions.every(({ grain }) => grain) &&
    read.plan?.dimensions.every(({ grain }) => !grain) &&
    read.plan.measures.length > 0 &&
    !read.analysis &&
    !/^(which|who)\b/i.test(own.words) &&
    mentionsOf(grounding, 'period').length === 0 &&
    !ALL_TIME.test(own.words);
  const about =
    (leans && !isAboutWords) || isThen ? (picker < 0 ? before.length : picker + 1) : undefined;
  const asksWhich =
    isExplained &&
    /^(which|who)\b/i.test(own.words) &&
    !isRanked &&
    read.plan !== undefined &&
    !read.analysis &&
    mentionsOf(grounding, 'value').length === 0;
  if (read.plan) read = await inScene(read, earlier, leans, inquiry);
  else if (pointers.length > 0)
    read = { ...read, isSettled: about !== undefined && read.isSettled };
  // "It" is the earlier figure with all its conditions, which the words must have kept.
  if (hasItsMetric && about === undefined && losesCondition(read, earlier, inquiry))
    return {
      leg: { question: own.words, about: before.length },
      read: { ...own, plan: undefined },
    };
  const question = read.plan || about ? read.words : own.words;
  if (isThen && !leans && !isDatedAlike(read, earlier, inquiry)) return { leg: { question }, read };
  if (about ?? (pointers.length > 0 && !read.plan))
    return { leg: { question, about: about ?? before.length }, read };
  return { leg: { question, ...(asksWhich && { about: before.length, optional: true }) }, read };
}

async function firstRead(own: Sketch, wordings: readonly Rewording[], inquiry: Inquiry) {
  const reads = [];
  for (const { words, borrows } of wordings) {
    const read = words === own.words ? own : await sketch(words, inquiry);
    if (read.plan) return { read, borrows };
    reads.push(read);
  }
  return { read: reads[0] ?? own, borrows: undefined };
}
