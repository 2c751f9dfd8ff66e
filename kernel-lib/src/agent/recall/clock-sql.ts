import { DateTime } from 'luxon';
import type { Clock } from '../../grounding/index.js';
import { splice, tokenizeSql, type SqlToken } from '../../guard/index.js';
import type { Candidate, Inquiry } from '../inquiry.js';

const CLOCK_WORDS = /^(current_(date|time|timestamp)|localtime|localtimestamp)$/;
const CLOCK_CALLS =
  /^(now|today|age|ago|current_local\w+|get_current_\w+|(transaction|statement|clock)_timestamp)$/;

function clockAt(tokens: readonly SqlToken[], at: number): boolean {
  const { key = '', text = '' } = tokens[at] ?? {};
  if (tokens[at - 1]?.key === '.' || tokens[at - 1]?.key === 'as') return false;
  const isCall = CLOCK_CALLS.test(key) && tokens[at + 1]?.key === '(';
  return isCall || CLOCK_WORDS.test(key) || /^'(now|today|yesterday|tomorrow)'$/i.test(text);
}

export function readsClock(sql: string): boolean {
  return tokenizeSql(sql).some((_, at, tokens) => clockAt(tokens, at));
}

/** Writes the day in wherever the SQL asks for the date. The time of day has no such stand-in. */
export function withDay(sql: string, today: string): string {
  const edits = tokenizeSql(sql).flatMap(({ key, start, end }, at, tokens) => {
    if (!clockAt(tokens, at) || (key !== 'current_date' && key !== 'today')) return [];
    const closing = tokens[at + 1]?.key === '(' ? tokens[at + 2] : undefined;
    return [{ start, end: closing?.end ?? end, text: `DATE '${today}'` }];
  });
  return splice(sql, edits);
}

const isRealDay = ({ today, calendar: { timeZone } }: Clock) =>
  today === DateTime.now().setZone(timeZone).toISODate();

/** The database's clock knows nothing of --today, or of a pin's day. */
export async function honourDay(inquiry: Inquiry, { sql }: Candidate): Promise<void> {
  const { clock, database, rowCap } = inquiry.context;
  if (!readsClock(sql) || isRealDay(clock)) return;
  const dated = withDay(sql, clock.today);
  const admission = await database.admit(dated, { rowCap });
  if (admission.admitted) inquiry.queries.set(sql, admission.query);
  if (!admission.admitted || readsClock(dated))
    inquiry.notice(
      `The SQL reads the database's clock, so it counts from now and not from ${clock.today}.`,
    );
}
