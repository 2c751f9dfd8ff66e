import { literalPattern, type Answer } from '../protocol/index.js';
import type { GoldenQuestion, GoldResult, Outcome } from './question.js';
import { holdsRows } from './same-rows.js';

export interface Judgement {
  readonly outcome: Outcome;
  readonly why?: string;
}

const DECLINING = ['clarify', 'unavailable', 'refused'];
/** These say nothing of the question itself, so they are never the decline that is expected. */
const NOT_TRIED = ['no-model', 'not-approved'];
/** The question was taken for one about the data, though no rows came of it. */
const ATTEMPTED = [...NOT_TRIED, 'unverified', 'cannot-compile', 'stale-query'];

export function showsRows({ status, sql, rows }: Answer): boolean {
  return status === 'answered' && (sql !== null || rows.length > 0);
}

export function isAnswerable({ golds, says, statuses }: GoldenQuestion): boolean {
  return golds.length + says.length > 0 || statuses.length === 0;
}

export function expectedRoute(question: GoldenQuestion): string {
  return question.route ?? (isAnswerable(question) ? 'data' : 'declined');
}

/** Every name that fits the way an answer went, the broadest first. */
export function routesOf(answer: Answer, analysis?: string): string[] {
  const { status, code = '', trust, links, specialists = [] } = answer;
  const isData = showsRows(answer) || status === 'failed' || ATTEMPTED.includes(code);
  const isWeb = links !== undefined || code === 'no-search' || code === 'no-results';
  const broad = isWeb ? 'web' : isData ? 'data' : status === 'answered' ? 'chat' : 'declined';
  return [broad, trust ?? [], analysis ?? [], specialists].flat();
}

/** Wrong means that rows were shown, and that they were not the answer. */
export function judge(
  question: GoldenQuestion,
  answer: Answer,
  golds: readonly GoldResult[],
): Judgement {
  const { status, text } = answer;
  if (declinesAsExpected(question, answer)) return { outcome: 'right' };
  const isShown = showsRows(answer);
  if (status !== 'answered' || (!isShown && (golds.length > 0 || !isAnswerable(question))))
    return { outcome: 'declined', why: text };
  if (!isAnswerable(question))
    return { outcome: 'wrong', why: 'Rows were shown for a question that should have none.' };

  const missing = question.says.find((phrase) => !says(text, phrase));
  const why =
    whyNotGold(question, answer, golds) ??
    (missing === undefined ? undefined : `Its text does not say “${missing}”.`);
  if (why === undefined) return { outcome: 'right' };
  return { outcome: isShown ? 'wrong' : 'declined', why };
}

function declinesAsExpected({ statuses }: GoldenQuestion, answer: Answer): boolean {
  const { status, code = '' } = answer;
  if (NOT_TRIED.includes(code)) return false;
  const hasNoRows = DECLINING.includes(status) || (status === 'answered' && !showsRows(answer));
  return statuses.some((expected) => (expected === 'declined' ? hasNoRows : expected === status));
}

function whyNotGold(question: GoldenQuestion, answer: Answer, golds: readonly GoldResult[]) {
  const [first] = golds;
  if (!first) return undefined;
  const { rows, truncated } = answer;
  if (truncated) return `It has more than ${rows.length} rows, and the gold ${first.rows.length}.`;
  const holds = (ordered: boolean) =>
    golds.some((gold) => holdsRows(rows, gold.rows, { ordered, tolerance: question.tolerance }));
  if (holds(question.ordered)) return undefined;
  if (question.ordered && holds(false)) return "It has the gold's rows in another order.";
  if (golds.some((gold) => gold.rows.length === rows.length))
    return "Its values are not the gold's.";
  return `Its row count is ${rows.length}, and the gold's is ${first.rows.length}.`;
}

/** A number at either end of the phrase must not be a part of a longer one. */
function says(text: string, phrase: string): boolean {
  const before = /^\d/.test(phrase) ? String.raw`(?<!\d[.,]?)` : '';
  const after = /\d$/.test(phrase) ? String.raw`(?:\.0+)?(?![.,]?\d)` : '';
  const literal = literalPattern(folded(phrase));
  return new RegExp(before + literal + after).test(folded(text));
}

const folded = (text: string) => text.normalize().toLowerCase().replace(/\s+/g, ' ');
