import { DateTime, Info } from 'luxon';
import type { Calendar, Grain } from '../../semantic/index.js';
import { startOf } from './date-range.js';

interface Stretch {
  readonly from: DateTime;
  readonly before: DateTime;
  readonly yearless?: boolean;
}

const MONTHS = Info.months('long', { locale: 'en' }).map((month) => month.toLowerCase());
export const MONTH_NAMES: readonly string[] = MONTHS;

const UNIT = '(?<unit>day|week|month|quarter|year)';
const MONTH = `(?<month>${MONTHS.map((month) => `${month.slice(0, 3)}(?:${month.slice(3)})?`).join('|')}|sept)`;
const DAY = String.raw`(?<day>\d\d?)(?:st|nd|rd|th)?`;
const YEAR = String.raw`(?<year>(?:1[5-9]|2[01])\d\d|(?:last|this) year)`;
const IN_YEAR = `(?: (?:, |of |in )?${YEAR})?`;
const FISCAL = String.raw`(?:fy ?|fiscal (?:year )?)(?<fiscal>(?:20)?\d\d)`;
const PART =
  '(?:(?<part>[qh])(?<index>[1-4])|(?:the )?(?<nth>first|second|third|fourth|1st|2nd|3rd|4th) (?<whole>quarter|half))';

type Fields = Partial<Record<string, string>>;
type Rule = (fields: Fields, today: DateTime, calendar: Calendar) => Stretch | undefined;

const spanning = (from: DateTime, unit: string, count = 1): Stretch => ({
  from,
  before: from.plus({ [unit]: count }),
});

const unitOf = ({ unit = '' }: Fields): Grain =>
  (['day', 'week', 'month', 'quarter'] as const).find((grain) => grain.startsWith(unit)) ?? 'year';

function yearOf({ year }: Fields, today: DateTime): number | undefined {
  if (year === undefined) return undefined;
  return year.endsWith('year') ? today.year - Number(year.startsWith('last')) : Number(year);
}

/** With no year, the latest one that has begun. */
function inYear(fields: Fields, today: DateTime, make: (year: number) => Stretch): Stretch {
  const year = yearOf(fields, today);
  if (year !== undefined) return make(year);
  const latest = [1, 0].map((ahead) => make(today.year + ahead)).find(({ from }) => from <= today);
  return { ...(latest ?? make(today.year - 1)), yearless: true };
}

/** A fiscal year is named after the calendar year in which it ends. */
function fiscalStart(year: number, { fiscalYearStart }: Calendar): DateTime {
  return DateTime.utc(year - Number(fiscalYearStart > 1), fiscalYearStart);
}

const fiscalYear = ({ fiscal = '' }: Fields) => 2000 + (Number(fiscal) % 100);

const monthOrDay: Rule = (fields, today) => {
  const month = MONTHS.findIndex((name) => name.startsWith(fields.month ?? '')) + 1;
  return inYear(fields, today, (year) =>
    spanning(DateTime.utc(year, month, Number(fields.day ?? 1)), fields.day ? 'day' : 'month'),
  );
};

const partOfYear: Rule = (fields, today, calendar) => {
  const months = (fields.part ?? fields.whole)?.startsWith('q') ? 3 : 6;
  const index = fields.nth
    ? ['first', 'second', 'third', 'fourth', '1st', '2nd', '3rd', '4th'].indexOf(fields.nth) % 4
    : Number(fields.index) - 1;
  if (index * months >= 12) return undefined;
  const make = (year: number) =>
    spanning(fiscalStart(year, calendar).plus({ months: index * months }), 'months', months);
  if (fields.fiscal) return make(fiscalYear(fields));
  const yearEnd = startOf(today, 'year', calendar).plus({ months: 11 });
  return inYear(fields, fields.year ? yearEnd : today, make);
};

const toDate: Rule = (fields, today, calendar) => ({
  from: startOf(today, unitOf(fields), calendar),
  before: today.plus({ days: 1 }),
});

const RULES: readonly (readonly [pattern: string, rule: Rule])[] = [
  ['today', (_, today) => spanning(today, 'day')],
  ['(?:the )?day before yesterday', (_, today) => spanning(today.minus({ days: 2 }), 'day')],
  [
    `the ${UNIT} before last`,
    (fields, today, calendar) => {
      const unit = unitOf(fields);
      return spanning(startOf(today, unit, calendar).minus({ [unit]: 2 }), unit);
    },
  ],
  ['yesterday', (_, today) => spanning(today.minus({ days: 1 }), 'day')],
  [
    `(?:the )?(?<which>this|current|last|previous|prior|next) (?:fiscal |full |complete )?${UNIT}`,
    (fields, today, calendar) => {
      const steps = fields.which === 'next' ? 1 : /this|current/.test(fields.which ?? '') ? 0 : -1;
      const unit = unitOf(fields);
      return spanning(startOf(today, unit, calendar).plus({ [unit]: steps }), unit);
    },
  ],
  [
    // Whole units only: the one under way would make the last look like a fall.
    String.raw`(?:the )?(?:last|previous|prior|past(?= \d+ (?:full|complete))) (?<count>[1-9]\d{0,3}) (?:full |complete )?${UNIT}s?`,
    (fields, today, calendar) => {
      const [unit, count] = [unitOf(fields), Number(fields.count)];
      return spanning(startOf(today, unit, calendar).minus({ [unit]: count }), unit, count);
    },
  ],
  [
    String.raw`(?:the |this (?=past))?(?:past|trailing) (?:(?<count>[1-9]\d{0,3}) )?${UNIT}s?`,
    (fields, today) => ({
      from: today.minus({ [unitOf(fields)]: Number(fields.count ?? 1) }),
      before: today,
    }),
  ],
  [
    String.raw`(?<count>\d{1,3}) ${UNIT}s? ago`,
    (fields, today, calendar) => {
      const unit = unitOf(fields);
      return spanning(startOf(today, unit, calendar).minus({ [unit]: Number(fields.count) }), unit);
    },
  ],
  ...['(?<unit>[ymqw])td', `(?:this )?${UNIT} (?:to date|so far)`, `so far this ${UNIT}`].map(
    (pattern) => [pattern, toDate] as const,
  ),
  [FISCAL, (fields, _, calendar) => spanning(fiscalStart(fiscalYear(fields), calendar), 'year')],
  [
    String.raw`(?:the year )?(?<year>(?:1[5-9]|2[01])\d\d)`,
    ({ year }) => spanning(DateTime.utc(Number(year)), 'year'),
  ],
  [`${PART}${IN_YEAR}`, partOfYear],
  [`${PART} (?:of )?${FISCAL}`, partOfYear],
  [`${YEAR} ${PART}`, partOfYear],
  [`(?:the month of )?${MONTH}(?: ${DAY})?${IN_YEAR}`, monthOrDay],
  [`(?:the )?${DAY} (?:of )?${MONTH}${IN_YEAR}`, monthOrDay],
  [
    String.raw`(?<iso>\d{4}-\d\d(?<day>-\d\d)?)`,
    ({ iso = '', day }) => spanning(DateTime.fromISO(iso, { zone: 'utc' }), day ? 'day' : 'month'),
  ],
];

const COMPILED = RULES.map(([pattern, rule]) => [new RegExp(`^${pattern}$`), rule] as const);

/** The stretch of days that a phrase in lower case names by itself, such as "last month" or "q3". */
export function namedPeriod(
  phrase: string,
  today: DateTime,
  calendar: Calendar,
): Stretch | undefined {
  for (const [pattern, rule] of COMPILED) {
    const match = pattern.exec(phrase);
    const stretch = match && rule(match.groups ?? {}, today, calendar);
    if (stretch?.from.isValid) return stretch;
  }
  return undefined;
}
