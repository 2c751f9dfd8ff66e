import { quoteText } from '../../protocol/index.js';
import { CLOCK, ISO, ISO_TIME, MONTH, NAMED_OFFSET, DAY, WEEKDAY, YEAR } from './date-parts.js';
import { atNamedOffset, dayOf, monthIn, numbersIn, spelling } from './date-parts.js';
import { castTo, matches, type Convention, type Reading } from './reading.js';

function numeric(convention: Convention, pattern: string, order: string): Reading[] {
  // The short year comes first: %Y would take 24 for the year 24.
  const formats = [order.replace('Y', 'y'), order].map(quoteText).join();
  const parse = (text: string) =>
    `try_strptime(replace(replace(replace(${text}, ' ', ''), '-', '/'), '.', '/'), [${formats}])::DATE`;
  return spelling(pattern, parse, { convention });
}

const WORDED = `${WEEKDAY}(${DAY}( de |[-/ ])?${MONTH}( de |[-/ ]|, )?${YEAR}|${MONTH}[-/ ]${DAY}([-/ ]|, ?)${YEAR})`;
const wordedDay = (text: string) =>
  dayOf(
    `${numbersIn(text)}[2]`,
    monthIn(`regexp_replace(${text}, '(?i)^${WEEKDAY}', '')`),
    `${numbersIn(text)}[1]`,
  );

// As Unix and Java print it.
const YEAR_AFTER_TIME = String.raw`[a-z]{3} ${MONTH} +\d{1,2} \d\d:\d\d:\d\d`;
const YEAR_LAST = String.raw`\d{1,2}/\d{1,2}/${YEAR}|\d{1,2}-\d{1,2}-${YEAR}`;
// 1.2.10 is a version. A date with points and a short year has its zeros.
const WITH_POINTS = String.raw`\d{1,2}\. ?\d{1,2}\. ?\d{4}|\d\d\.\d\d\.\d\d`;

/** In order of preference. */
export const DATE_READINGS: readonly Reading[] = [
  {
    kind: 'date',
    pattern: ISO,
    cast: castTo('DATE'),
    quick: (text) => `${text} LIKE '____-__-__'`,
  },
  {
    kind: 'date',
    pattern: ISO_TIME,
    cast: castTo('TIMESTAMP'),
    quick: (text) => `${text} LIKE '____-__-_____:__:__'`,
  },
  {
    kind: 'date',
    pattern: String.raw`${ISO}[T ]\d{2}:\d{2}:\d{2}\.\d{1,9}|${ISO_TIME}`,
    cast: castTo('TIMESTAMP_NS'),
  },
  {
    kind: 'date',
    pattern: String.raw`${ISO}[T ]${CLOCK}(Z| UTC| ?[+-]\d{2}(:?\d{2})?)`,
    cast: (text) => castTo('TIMESTAMPTZ')(`replace(replace(${text}, ' +', '+'), ' -', '-')`),
  },
  {
    kind: 'date',
    pattern: String.raw`${YEAR_AFTER_TIME} \d{4}`,
    cast: (text) => `try_strptime(${text}, '%a %b %d %H:%M:%S %Y')`,
  },
  {
    kind: 'date',
    pattern: String.raw`${YEAR_AFTER_TIME}${NAMED_OFFSET.slice(0, -1)} \d{4}`,
    cast: (text) =>
      atNamedOffset(
        String.raw`regexp_replace(${text}, '^(.*?) +(\d+)( .*)( \d{4})$', '\1 \2\4\3')`,
        wordedDay,
      ),
  },
  ...spelling(String.raw`(19|20)\d\d[-/.年년] ?\d{1,2}[-/.月월] ?\d{1,2}[日일.]?`, (text) =>
    dayOf(`${numbersIn(text)}[1]`, `${numbersIn(text)}[2]`, `${numbersIn(text)}[3]`),
  ),
  ...spelling(WORDED, wordedDay),
  {
    kind: 'date',
    pattern: String.raw`${MONTH}([-/ ]|, )\d{4}`,
    cast: (text) => dayOf(`${numbersIn(text)}[1]`, monthIn(text), `'1'`),
    remark: 'each month as its first day',
  },
  ...numeric('dmy', `${YEAR_LAST}|${WITH_POINTS}`, '%d/%m/%Y'),
  ...numeric('mdy', `${YEAR_LAST}|${WITH_POINTS}`, '%m/%d/%Y'),
];

/** `Q1 2024` may be of a fiscal year, so only the user can say that it starts in January. */
export const QUARTERS: Reading = {
  kind: 'date',
  pattern: String.raw`q[1-4][-/ ]?\d{4}|\d{4}[-/ ]?q[1-4]`,
  cast: (text) =>
    dayOf(
      String.raw`regexp_extract(regexp_replace(${text}, '(?i)q\d', ''), '\d+')`,
      String.raw`(TRY_CAST(regexp_extract(${text}, '(?i)q(\d)', 1) AS INT) * 3 - 2)`,
      `'1'`,
    ),
  remark: 'each quarter as its first day',
};

export const YEAR_FIRST = numeric('ymd', String.raw`\d\d[-/.]\d{1,2}[-/.]\d{1,2}`, '%Y/%m/%d');

/** Days as numbers. Only a column's name, its other values or the user can say that it has them. */
export function numberedDays(date1904: boolean, anySize: boolean): Reading[] {
  const serial = anySize ? String.raw`\d{1,5}` : String.raw`[1-6]\d{4}`;
  const epoch = date1904 ? '1904-01-01' : '1899-12-30';
  const remark = `from a spreadsheet's day numbers in the ${date1904 ? 1904 : 1900} system`;
  const seconds = (text: string) => `round(TRY_CAST(${text} AS DOUBLE) * 86400)`;
  const moment = (text: string) =>
    `CASE WHEN ${matches(text, ISO_TIME)} THEN ${castTo('TIMESTAMP')(text)}
     ELSE TIMESTAMP '${epoch}' + to_seconds(${seconds(text)}) END`;
  return [
    {
      kind: 'date',
      pattern: String.raw`(19|20)\d\d[01]\d[0-3]\d`,
      cast: (text) => `try_strptime(${text}, '%Y%m%d')::DATE`,
    },
    {
      kind: 'date',
      pattern: `${serial}|${ISO}`,
      cast: (text) => `(${moment(text)})::DATE`,
      remark,
    },
    {
      kind: 'date',
      pattern: String.raw`${serial}(\.\d+(e\+0)?)?|${ISO_TIME}`,
      cast: moment,
      remark,
    },
  ];
}

export const OTHER_READINGS: readonly Reading[] = [
  {
    kind: 'other',
    plural: 'booleans',
    pattern: 'true|false',
    cast: castTo('BOOLEAN'),
    quick: (text) => `strlen(${text}) > 3`,
  },
  {
    kind: 'other',
    plural: 'times',
    pattern: String.raw`\d{2}:\d{2}:\d{2}(\.\d{1,6})?`,
    cast: castTo('TIME'),
  },
];
