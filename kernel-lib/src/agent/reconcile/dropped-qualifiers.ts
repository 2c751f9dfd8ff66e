import { singular } from '../../grounding/index.js';
import type { Comparison } from './comparison.js';
import { dropped, isKey, type Mismatch } from './facts.js';

const NAMES_NO_THING = /(ed|ly)$|^(rows?|records?|entry|entries|times)$/;

/**
 * A word that links to nothing may be a synonym, or a verb that only ties two things together. It was
 * dropped when it narrows a noun ("loyal customers", "orders that churned") and the query has no
 * condition or column to spare for it.
 */
export function* droppedQualifiers(both: Comparison): Generator<Mismatch> {
  const hasSpare = hasSpareColumn(both);
  for (const at of both.unexplained) {
    const word = both.quote({ from: at, to: at + 1 });
    if (isProperName(at, both)) {
      yield dropped(`The query does not use ${word}.`, !hasSpare);
    } else if (isAskedFor(at, both)) {
      yield dropped(`No table or column of the query is about ${word}.`, !hasSpare);
    } else if (headsFigure(at, both)) {
      yield unanswered(at, both, false);
    } else if (!hasSpare) {
      const narrows = standsBeforeNoun(at, both) || isSaidOfNoun(at, both);
      if (narrows || both.word(at).endsWith('ly'))
        yield unanswered(at, both, narrows && !mayBeIdle(at, both));
    }
  }
}

/** SQL that failed may have failed for want of what a verb asks, and must not be mended past that. */
export function passedOverVerbs(both: Comparison): Mismatch[] {
  const last = both.grounding.words.length - 1;
  if (!both.unexplained.includes(last) || !both.word(last).endsWith('ed')) return [];
  return [unanswered(last, both, false)];
}

const unanswered = (at: number, both: Comparison, firm: boolean) =>
  dropped(`Nothing in the query answers to ${both.quote({ from: at, to: at + 1 })}.`, firm);

function hasSpareColumn(both: Comparison): boolean {
  const { columns, tests } = both.facts;
  const tested = tests.flatMap((test) => test.columns);
  return [...columns.filter((it) => !isKey(it)), ...tested].some((it) => !both.traces(it));
}

function isProperName(at: number, { grounding: { question, words } }: Comparison): boolean {
  const startsSentence = at === 0 || /[.?!]\s*$/.test(question.slice(0, words[at]?.start));
  return !startsSentence && /^\p{Lu}|\d/u.test(words[at]?.text ?? '');
}

/** The very thing that is wanted, as in "which pilot" or "how much fuel". Any column can pose as it. */
function isAskedFor(at: number, both: Comparison): boolean {
  const opening = both.grounding.words.slice(0, at).map(({ folded }) => folded);
  const isNoun =
    !NAMES_NO_THING.test(both.word(at)) && both.startingAt(at + 1, 'member').length === 0;
  return isNoun && /^(which|how much|how many)$/.test(opening.join(' '));
}

/** In "total ticket expense" and "average delivery time", the word says what the figure is of. */
function headsFigure(at: number, both: Comparison): boolean {
  const followsFigure = (from: number) => both.endingAt(from, 'aggregate').length > 0;
  const opensNoun = followsFigure(at) && both.startingAt(at + 1, 'member').length === 0;
  const endsNoun = both.endingAt(at, 'member').some(({ from }) => followsFigure(from));
  return !/(ed|ing|ly)$/.test(both.word(at)) && (opensNoun || endsNoun);
}

function standsBeforeNoun(at: number, both: Comparison): boolean {
  const opensPhrase =
    at === 0 ||
    both.endingAt(at, 'count', 'aggregate', 'rank', 'number', 'link', 'filler').length > 0;
  return opensPhrase && both.startingAt(at + 1, 'member').length > 0;
}

/** It follows a noun, and nothing else is said that it could be tying the noun to. */
function isSaidOfNoun(at: number, both: Comparison): boolean {
  const conditions = ['value', 'number', 'quoted', 'rank'] as const;
  const hasObject =
    both.saysAfter(at, 'member', 'each', 'not', ...conditions) ||
    /^(it|them|him|her)$/.test(both.word(at + 1)) ||
    both.loose.some((later) => later > at && both.echoes(later));
  return !hasObject && both.saysBefore(at, 'member') && !both.saysBefore(at, ...conditions);
}

/** Whether its place also allows a reading that narrows nothing. */
function mayBeIdle(at: number, both: Comparison): boolean {
  // The verb of "how many books did each author write?" stands last, yet ties two things.
  const helper = both.grounding.words.findIndex(({ folded }) => /^(do|does|did)$/.test(folded));
  const tiesTwo =
    helper >= 0 &&
    both.saysBefore(helper, 'member') &&
    both.said('member').some(({ from, to }) => from > helper && to === at);
  // "Email address" is one noun, where "books sold" and "order shipped" are not.
  const previous = both.word(at - 1);
  const endsCompound =
    both.endingAt(at, 'member').length > 0 &&
    singular(previous) === previous &&
    !/(ed|ing)$/.test(both.word(at));
  const namesGroups = both.facts.grouped && both.endingAt(at, 'each').length > 0;
  return tiesTwo || endsCompound || namesGroups;
}
