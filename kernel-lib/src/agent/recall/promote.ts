import type { DateRange } from '../../grounding/index.js';
import { splice, tokenizeSql } from '../../guard/index.js';
import { AskbookError } from '../../protocol/index.js';
import type { AgentContext, Turn } from '../context.js';
import { PersonalValues } from './personal.js';
import { isRelative, isSameRange, periodKey, rangesAsOf } from './ranges.js';
import { whyImmovable } from './revive.js';
import { savedFields, type VerifiedQuery } from './saved-query.js';
import { tidy, wordingsOf } from './verified-index.js';

interface Promotion {
  readonly question: string;
  readonly also?: string;
  /** The answer to promote, or typed SQL. */
  readonly source: Turn | string;
}

/** A verified query with the periods that its question named on its day, where it states none. */
export async function withDates(query: VerifiedQuery, context: AgentContext) {
  return { ...query, dates: query.dates ?? (await rangesAsOf(query.question, query.day, context)) };
}

export async function promote(
  { question, also, source }: Promotion,
  context: AgentContext,
): Promise<VerifiedQuery> {
  const { clock, knowledge } = context;
  const turn = typeof source === 'string' ? undefined : source;
  if (turn?.analysis)
    throw new AskbookError(
      'usage',
      'The last answer is an analysis, which is worked out from several queries.',
      'Verify the metric that it rests on. In a notebook, its pin already replays it.',
    );
  const query = typeof source === 'string' ? { sql: source } : source;

  const named = await rangesAsOf(question, clock.today, context);
  const ranges = named.length > 0 ? named : (turn?.ranges ?? []);
  const isAsAsked = !turn || periodsKey(ranges, context) === periodsKey(turn.ranges, context);
  if (turn && !named.every((range) => turn.ranges.some((own) => isSameRange(own, range))))
    throw new AskbookError(
      'usage',
      `“${question}” names other dates than the last answer has.`,
      'Name the same period, or ask this question first.',
    );
  // Which March "March" was depends on the data, so it cannot be worked out again later.
  const isDerivable = ranges === named && !named.some(({ yearless }) => yearless);
  const stated = !isDerivable && ranges.some((range) => isRelative(range, clock)) ? ranges : [];
  const asked = turn && isAsAsked ? turn.thread : [];
  const wordings = [asked.length > 1 ? asked : asked[0], also && tidy(also)];
  const { dates, ...fields } = savedFields(query, stated, knowledge.catalog.dialect);
  return {
    question: tidy(question),
    also: wordings.flatMap((each) => (each && each !== tidy(question) ? [each] : [])),
    day: clock.today,
    ...fields,
    ...(dates.length > 0 && { dates }),
  };
}

/** What would make a verified query wrong on another day, or under one of its wordings. */
export async function flawOf(query: VerifiedQuery, context: AgentContext) {
  const dated = await withDates(query, context);
  const own = periodsKey(dated.dates, context);
  for (const [wording = '', ...later] of wordingsOf(query)) {
    const ranges = later.length === 0 ? await rangesAsOf(wording, query.day, context) : [];
    if (ranges.length > 0 && periodsKey(ranges, context) !== own)
      return `The wording “${wording}” names another period than the query has.`;
  }
  return undefined;
}

export async function whyFrozen(query: VerifiedQuery, context: AgentContext) {
  return whyImmovable(await withDates(query, context), context);
}

function periodsKey(ranges: readonly DateRange[], { clock }: AgentContext): string {
  return [...new Set(ranges.map((range) => periodKey(range, clock)))].sort().join(' ');
}

/** The file is shared, and is matched by its words, so a value cannot be masked as in a pin. */
export async function refusePersonalValues(query: VerifiedQuery, context: AgentContext) {
  const { sql = '' } = query;
  const blanks = tokenizeSql(sql).map(({ start, end }) => ({ start, end, text: ' ' }));
  const comments = splice(sql, blanks).match(/[\p{L}\p{N}].*/gu) ?? [];
  const texts = [...wordingsOf(query).flat(), ...comments];
  const personal = await PersonalValues.of(texts, context);
  const isInQuery = (await personal.inQuery(query, { namesakes: false })).length > 0;
  if (!isInQuery && texts.every((text) => personal.mask(text, []) === text)) return;
  throw new AskbookError(
    'usage',
    `${isInQuery ? 'The query' : 'A wording or a comment'} holds a personal value, and verified.yaml is shared. Nothing was saved.`,
    'Verify it without that value. To share the value all the same, write the entry by hand.',
  );
}
