import { mentionsOf, stepBackIn, type DateRange } from '../../grounding/index.js';
import type { Turn } from '../context.js';
import type { Candidate, Inquiry } from '../inquiry.js';
import { canonical } from './checksum.js';
import { holdsRange } from './move-plan.js';
import { spellsRange } from './move-sql.js';
import { rangesIn } from './ranges.js';
import { tidy } from './verified-index.js';
import { changesSince, usesOf } from './uses.js';

/** A step counts as following the question that it is a part of. */
export function threadOf({ earlier, question, context: { partOf } }: Inquiry): string[] {
  return [...(earlier?.thread ?? (partOf ? [partOf] : [])), tidy(question)];
}

/** What a follow-up, a pin and %verify need of an answer. Says so if its pin's ground has shifted. */
export function turnOf(inquiry: Inquiry, ran: Candidate): Turn {
  const candidate = { ...ran, ...inquiry.narrowed?.plain };
  const { question, earlier, caveats } = inquiry;
  const { plan, sql, trust, request, period, recalled, analysis, wording } = candidate;
  const uses = usesOf(inquiry, candidate);
  const changes = recalled?.pin ? changesSince(recalled.pin.uses, uses) : [];
  if (changes.length > 0) {
    const effect = plan
      ? 'The query follows the definitions as they are now'
      : 'The SQL is as it was';
    inquiry.notice(
      `Changed since the pin: ${changes.join('; ')}. ${effect}. Check the answer, and pin it anew with --fresh.`,
    );
  }
  return {
    question: earlier ? `${earlier.question.slice(0, 400)} ${question}` : question,
    thread: threadOf(inquiry),
    day: inquiry.context.clock.today,
    isBackdated: inquiry.isBackdated,
    approval: candidate.approval,
    narrowing: inquiry.narrowed?.narrowing,
    ranges: recalled?.ranges ?? rangesOf(inquiry, candidate),
    // A pin that has just been approved is written again, to say so.
    isPinned:
      (recalled?.pin !== undefined && recalled.pin.approval === candidate.approval) ||
      recalled?.supersedes === true,
    ...{ sql, plan, request, period, trust, uses, caveats, analysis, wording },
  };
}

/** The periods that the query rests on: its question's, and those that it took over. */
function rangesOf(inquiry: Inquiry, candidate: Candidate): DateRange[] {
  const { plan, sql, period, request } = candidate;
  const { grounding, earlier, context } = inquiry;
  const inherited = earlier?.ranges ?? [];
  const own = rangesIn(grounding);
  let ranges: readonly DateRange[];
  if (candidate.ranges) ranges = candidate.ranges;
  else if (plan) {
    const isHeld = (range: DateRange) => holdsRange(plan, range, context.knowledge.model);
    const against = request?.against?.range;
    const main = period ? [period] : own.filter(isHeld);
    ranges = against && !stepBackIn(against.phrase) ? [...main, against] : main;
  } else {
    // "May" can be a name.
    const certain = mentionsOf(grounding, 'period')
      .filter(({ from }) => !mentionsOf(grounding, 'value').some((value) => value.from === from))
      .map(({ range }) => range);
    ranges = [...own, ...inherited].filter(
      (range) => certain.includes(range) || spellsRange(sql, range),
    );
  }
  const named = ranges.filter(({ phrase }) => phrase !== '');
  return [
    ...new Map(named.map((range) => [canonical([range.phrase, range.back]), range])).values(),
  ];
}
