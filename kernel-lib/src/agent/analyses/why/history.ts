import type { Moments } from '../../../analysis/index.js';
import { day, daysIn, isoDay, startOf, type Window } from '../../../grounding/index.js';
import { compile, type Dimension, type Grain } from '../../../semantic/index.js';
import type { Desk } from '../analysis.js';
import { decline } from '../declined.js';
import { DAYS_OF, shifted } from '../periods.js';
import { factsOf, rowsOf, type Subject } from './facts.js';
import { MomentColumns, momentsOf } from './moment-sql.js';

/** The metric on each date that has rows, and the whole days that the data covers. */
export interface History extends Window {
  readonly days: readonly { readonly date: string; readonly whole: Moments }[];
  /** How often rows come, where that is regular: a monthly table has a row for the whole month. */
  readonly cadence?: Grain;
}

export const holds = ({ from, before }: Window, date: string) => from <= date && date < before;

/** Reads back from `earliest`, or from the data's end, far enough for a baseline and its noise. */
export async function historyOf(
  subject: Subject,
  time: Dimension,
  { earliest, back }: { earliest?: string; back: readonly Grain[] },
  desk: Desk,
): Promise<History> {
  const { today, calendar } = desk.context.clock;
  const { first, last } = await coverageOf(subject, time, desk);
  // A period that is named needs only its dates from here.
  const columns = new MomentColumns(
    earliest ? ['rows'] : momentsOf(rowsOf(subject.plan, subject.context)),
    subject,
  );
  const anchor = [earliest ?? today, last].sort()[0] ?? last;
  const read = async (from?: string) => {
    const facts = factsOf(subject, { windows: from ? [{ from }] : [] }, []);
    const { rows } = await desk.query(
      'Reading the history',
      earliest
        ? `SELECT ${facts.keys.join()} AS why_day, ${columns.sql}\nFROM (\n${facts.sql}\n) AS why_rows\nGROUP BY 1\nORDER BY 1`
        : `${facts.with}\nSELECT why_day, ${columns.sql}\nFROM why_facts\nGROUP BY 1\nORDER BY 1`,
    );
    return rows.flatMap((row) =>
      typeof row[0] === 'string' ? { date: row[0], whole: columns.read(row, 1) } : [],
    );
  };
  const from = back.reduce(
    (date, step) => shifted(date, { [step]: -1 }),
    shifted(anchor, { day: -200 }),
  );
  let days = await read(from);
  if (days.length < 42 && first < from) days = await read();

  const gaps = days
    .slice(1)
    .map(({ date }, at) => daysIn({ from: days[at]?.date ?? date, before: date }));
  const cadence = (['day', 'week', 'month', 'quarter', 'year'] as const).find((grain) => {
    const [least, most] = DAYS_OF[grain];
    return gaps.filter((gap) => gap >= least && gap <= most).length > 0.7 * gaps.length;
  });
  const unit = cadence && cadence !== 'week' ? cadence : 'day';
  const edge = (date: string) =>
    isoDay(startOf(day(date), unit, { ...calendar, fiscalYearStart: 1 }));
  const end = shifted(edge(last), { [cadence ?? 'day']: 1 });
  // An extract that stops at noon would make its last day look like a fall.
  const rowsOn = (date: string) => days.find((each) => each.date === date)?.whole.rows ?? 0;
  const usual = rowsOn(shifted(last, { week: -1 }));
  const isCut =
    cadence === 'day' &&
    end < today &&
    !end.endsWith('-01') &&
    usual >= 50 &&
    rowsOn(last) > 0 &&
    rowsOn(last) < usual / 2;
  return { days, cadence, from: edge(first), before: isCut ? last : end < today ? end : today };
}

/** Of all rows: a segment that has stopped must not look like data that has ended. */
async function coverageOf({ context }: Subject, time: Dimension, desk: Desk) {
  const { knowledge, signal } = desk.context;
  const known =
    context.model === knowledge.model ? await knowledge.coverage(time, signal) : undefined;
  if (known) return known;
  const measures = (['min', 'max'] as const).map((aggregate) => ({ member: time.path, aggregate }));
  const query = compile({ measures, dimensions: [] }, context);
  const [first, last] = query.compiled
    ? ((await desk.query('Finding the first and last date', query.sql)).rows[0] ?? [])
    : [];
  if (typeof first === 'string' && typeof last === 'string')
    return { first: first.slice(0, 10), last: last.slice(0, 10) };
  return decline(
    'not-in-data',
    `No row has a value for ${time.title.toLowerCase()}.`,
    'Compare two segments instead.',
  );
}
