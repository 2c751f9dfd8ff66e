import { createAnswer, problemAnswer } from '../../protocol/index.js';
import type { Candidate, Inquiry } from '../inquiry.js';
import { pinnedLegs } from '../multi-step/journey-pin.js';
import { narrowingOf } from '../multi-step/narrow.js';
import { seemsCompound } from '../multi-step/split.js';
import { whyOutdated } from '../recall/fingerprint.js';
import { dayOf, hasDates } from '../recall/follow-up.js';
import { datesIn } from '../recall/move-sql.js';
import { identityOf, pinKey } from '../recall/pin.js';
import { revivePin, reviveVerified } from '../recall/revive-saved.js';
import { ENGINE_NAMES, type Revival } from '../recall/revive.js';
import { isSameQuery, noLongerRuns } from '../recall/saved-query.js';
import type { Pin, Recalled, VerifiedQuery } from '../recall/saved-query.js';
import { threadOf } from '../recall/turn.js';
import { resolve } from '../resolver/resolve.js';
import type { Step, Transition } from '../state.js';
import { compiled } from './resolve.js';

/** Answers from a verified query or from the question's pin. Neither ever leads on to a model. */
export const recall: Step = async (inquiry) => {
  const { context, objection } = inquiry;
  if (objection?.code === 'not-permitted') return inquiry.finish(problemAnswer(objection));
  const { pins, asPinned, generate, clock } = context;
  const pin = pins?.byKey.get(pinKey(identityOf(threadOf(inquiry), pins.data, generate)));
  // Each step has a pin of its own, with its own day.
  if (pin?.steps && !context.partOf)
    return inquiry.follow({ legs: pinnedLegs(pin.steps, inquiry.question), isPinned: true });
  const today = dayOf(inquiry, pin);
  if (today !== (asPinned && pin ? pin.day : clock.today) && hasDates(inquiry))
    inquiry.notice(`Answered as of ${today}, as the answer that it follows up was.`);
  if (today !== clock.today) {
    inquiry.context = { ...context, clock: { ...clock, today } };
    inquiry.isBackdated = true;
    return { next: 'ground' };
  }
  if (asPinned && !pin)
    inquiry.notice(`This question has no pin, so it is answered as of ${clock.today}.`);

  const verified =
    generate || narrowingOf(inquiry) || context.analysis || pin?.analysis
      ? undefined
      : await findVerified(inquiry);
  const curated = verified && { verified, revival: await reviveVerified(verified, inquiry) };
  if (!pin) {
    const doubt = askWhichIsFollowed(inquiry);
    if (doubt) return inquiry.finish(doubt);
    if (curated) return runVerified(inquiry, curated.verified, curated.revival);
    if (seemsCompound(inquiry)) return { next: 'split' };
    if (objection) return inquiry.finish(problemAnswer(objection));
    return { next: generate ? 'generate' : 'brief' };
  }

  const pinned = await revivePin(pin, inquiry);
  if (!curated) return runPin(inquiry, pin, pinned);
  const { revival } = curated;
  if (pinned.cause === undefined && revival.cause === undefined)
    if (isSameQuery(pinned.query, revival.query))
      return runPin(inquiry, pin, pinned, curated.verified);
  const other = `The project's verified query for this question is not the one pinned on ${pin.day}.`;
  if (asPinned) {
    inquiry.notice(`${other} This is the pinned one.`);
    return runPin(inquiry, pin, pinned);
  }
  inquiry.notice(`${other} This is the verified one: pin it with --fresh.`);
  return runVerified(inquiry, curated.verified, revival, true);
};

function askWhichIsFollowed({ question, earlier, context: { unanswered } }: Inquiry) {
  if (!earlier || unanswered === undefined) return undefined;
  const text = `“${unanswered}” got no answer, so it cannot be followed up: ask it whole, in other words. To follow up on “${earlier.thread.join(' · ')}”, ask this again.`;
  return createAnswer({ status: 'clarify', text, choices: [question] });
}

async function findVerified(inquiry: Inquiry): Promise<VerifiedQuery | undefined> {
  const { context, earlier, grounding } = inquiry;
  const found = await context.verified?.find(
    threadOf(inquiry).slice(context.partOf ? 1 : 0),
    context,
    earlier ? undefined : grounding,
  );
  if (!found?.engine || found.engine === context.knowledge.catalog.dialect) return found;
  inquiry.notice(
    `The verified SQL for this question is for ${ENGINE_NAMES[found.engine]}, so it is not used here.`,
  );
  return undefined;
}

function runPin(inquiry: Inquiry, pin: Pin, revival: Revival, verified?: VerifiedQuery) {
  const { clock, asPinned } = inquiry.context;
  const { objection } = inquiry;
  const thatDay = pin.day === clock.today ? '' : `, or --as-pinned to run it as of ${pin.day}`;
  const origin = {
    what: `The query pinned on ${pin.day}`,
    remedy: `Add --fresh to ask again and replace the pin${thatDay}.`,
    pin,
  };
  if (revival.cause !== undefined) return fail(inquiry, origin, revival.cause);
  if (objection && !verified)
    return fail(inquiry, origin, `${objection.cause} ${objection.remedy}`);
  if (asPinned && pin.day === clock.today)
    inquiry.notice(`Replayed as of ${pin.day}, the day of its pin, on the data as it is now.`);
  else inquiry.mention(`Replayed from its pin of ${pin.day}.`);
  if (pin.trust === 'curated' && !verified)
    inquiry.notice('It was a verified query then, and is not one now.');
  if (!verified) for (const caveat of pin.caveats ?? []) inquiry.notice(caveat);
  const fixed = pin.dates || pin.day === clock.today ? [] : datesIn(revival.query.sql ?? '');
  const unasked = fixed.filter((date) => !threadOf(inquiry).join().includes(date.slice(0, 4)));
  if (unasked.length > 0)
    inquiry.notice(`Its SQL has fixed dates, which have not moved: ${unasked.join(', ')}.`);
  return run(inquiry, revival, origin, verified);
}

function runVerified(
  inquiry: Inquiry,
  verified: VerifiedQuery,
  revival: Revival,
  supersedes = false,
) {
  const { question, day } = verified;
  const origin = {
    what: `The verified query “${question}”`,
    remedy: 'Correct or remove it in verified.yaml.',
    supersedes,
  };
  if (revival.cause !== undefined) return fail(inquiry, origin, revival.cause);
  inquiry.mention(`Answered by the query that was verified on ${day} for “${question}”.`);
  return run(inquiry, revival, origin, verified);
}

async function run(
  inquiry: Inquiry,
  { query: { plan, sql = '' }, ranges }: Extract<Revival, { query: unknown }>,
  origin: Omit<Recalled, 'ranges'>,
  verified: VerifiedQuery | undefined,
): Promise<Transition> {
  const { grounding, earlier, context } = inquiry;
  const outdated = verified && (await whyOutdated(verified, context));
  if (outdated)
    inquiry.notice(`${outdated} This is no anchor number until you check it and %verify it again.`);
  const [first] = plan?.periods ?? [];
  const parts: Partial<Candidate> = {
    recalled: { ...origin, ranges },
    period: ranges[0] ?? (first && { phrase: '', from: first.from, before: first.before }),
    ...(verified && !outdated && { trust: 'curated' }),
  };
  if (!plan) return { next: 'validate', candidate: { sql, trust: 'generated', ...parts } };
  const analysis = origin.pin?.analysis;
  if (analysis) {
    // A follow-up's own words are not the whole question.
    const wording = earlier ? undefined : grounding.question;
    const candidate = { sql, trust: 'compiled', plan, analysis, wording, ...parts } as const;
    return { next: 'analyse', candidate };
  }
  // A follow-up may edit the rules' reading only if that is what this plan does.
  const resolution = resolve(grounding, context.knowledge.model, earlier?.request);
  const reading = resolution.kind === 'resolved' ? resolution.reading : undefined;
  const request = reading && isSameQuery({ plan: reading.query }, { plan }) && reading.request;
  const ruled = request && { request, period: request.period?.range };
  return (
    compiled(inquiry, plan, { ...parts, ...ruled }) ??
    fail(inquiry, origin, inquiry.obstacle?.cause ?? '')
  );
}

function fail(inquiry: Inquiry, origin: Omit<Recalled, 'ranges'>, cause: string): Transition {
  const { obstacle } = inquiry;
  const isRefused = obstacle?.code === 'not-permitted';
  return inquiry.finish(problemAnswer(isRefused ? obstacle : noLongerRuns(origin, cause)));
}
