import { quoteText } from '../../protocol/index.js';
import { castTo, matches, type Convention, type Reading } from './reading.js';

const CLOCK = String.raw`\d{1,2}:\d{2}(:\d{2}(\.\d{1,6}0*)?)?`;
const ISO = String.raw`\d{4}[-/]\d{1,2}[-/]\d{1,2}`;
const ISO_TIME = `${ISO}([T ]${CLOCK})?`;
const ANY_TIME = `(,? +|T| - | at )${CLOCK}( ?[AP]M)?`;
const TIMES = ['%H:%M', '%H:%M:%S', '%H:%M:%S.%f', '%I:%M%p', '%I:%M:%S%p', '%I:%M:%S.%f%p'];

// A month's name in English, German, Dutch, French, Spanish, Italian or Portuguese, or its start.
const MONTHS = [
  'jan(uary|uari?|v|vier|eiro)?|ene(ro)?|gen(naio)?',
  'feb(ruary|ruari?|rero|braio)?|f[ée]v(r|rier|ereiro)?',
  'mar(ch|s|zo|ço)?|märz?|mrz|maart|mrt',
  'apr(ile?)?|a[vb]r(il)?',
  'mayo?|maio?|mei|mag(gio)?',
  'jun(e|i|io|ho)?|juin|giu(gno)?',
  'jul(y|i|io|ho)?|juil(l|let)?|lug(lio)?',
  'aug(ust|ustus)?|août|ago(sto)?',
  'sep(t|tember|tembre|tiembre)?|set(tembre|embro)?',
  'o[ck]t(ober|obre|ubre)?|ott(obre)?|out(ubro)?',
  'nov(ember|embre|iembre|embro)?',
  'd[eé][cz](ember|embre|embro)?|dic(iembre|embre)?',
];
const MONTH = String.raw`(${MONTHS.join('|')})\.?`;
const WEEKDAY = String.raw`((mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?`;
const DAY = String.raw`\d{1,2}(st|nd|rd|th|er|\.)?`;
const YEAR = String.raw`(\d{4}|\d{2})`;

const withoutTime = (text: string) => `regexp_replace(${text}, '(?i)${ANY_TIME}$', '')`;
const numbersIn = (text: string) => String.raw`regexp_extract_all(${text}, '\d+')`;

function monthIn(text: string): string {
  const cases = MONTHS.map(
    (names, at) =>
      `WHEN ${matches(text, `(.*[^a-zäéûç])?(${names})[^a-zäéûç].*`)} THEN '${at + 1}'`,
  );
  return `CASE ${cases.join(' ')} END`;
}

/** The day, from SQL for its parts. A year of two digits lies between 1969 and 2068. */
const dayOf = (year: string, month: string, day: string) =>
  `try_strptime(${year} || '-' || ${month} || '-' || ${day}, ['%y-%m-%d', '%Y-%m-%d'])::DATE`;

/** A spelling of days, without and with a time. Either may stand among ISO dates, as in a sheet. */
function spelling(pattern: string, parse: (text: string) => string, more: Partial<Reading> = {}) {
  const time = (text: string) =>
    `upper(replace(regexp_extract(${text}, '(?i)${CLOCK}( ?[AP]M)?$'), ' ', ''))`;
  const clock = (text: string) =>
    `if(contains(${text}, ':'), try_strptime(${time(text)}, [${TIMES.map(quoteText).join()}])::TIME, TIME '00:00')`;
  const unlessIso = (text: string, type: string, other: string) =>
    `CASE WHEN ${matches(text, ISO_TIME)} THEN ${castTo(type)(text)} ELSE ${other} END`;
  return [
    { pattern: `${pattern}|${ISO}`, cast: (text: string) => unlessIso(text, 'DATE', parse(text)) },
    {
      pattern: `(${pattern})(${ANY_TIME})?|${ISO_TIME}`,
      cast: (text: string) =>
        unlessIso(text, 'TIMESTAMP', `${parse(withoutTime(text))} + ${clock(text)}`),
    },
  ].map((reading): Reading => ({ kind: 'date', ...reading, ...more }));
}

function numeric(convention: Convention, pattern: string, order: string): Reading[] {
  // The short year comes first: %Y would take 24 for the year 24.
  const formats = [order.replace('Y', 'y'), order].map(quoteText).join();
  const parse = (text: string) =>
    `try_strptime(replace(replace(${text}, '-', '/'), '.', '/'), [${formats}])::DATE`;
  return spelling(pattern, parse, { convention });
}

const YEAR_LAST = String.raw`\d{1,2}/\d{1,2}/${YEAR}|\d{1,2}-\d{1,2}-${YEAR}`;
// 1.2.10 is a version. A date with points and a short year has its zeros.
const WITH_POINTS = String.raw`\d{1,2}\.\d{1,2}\.\d{4}|\d\d\.\d\d\.\d\d`;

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
  ...spelling(String.raw`(19|20)\d\d[-/.年] ?\d{1,2}[-/.月] ?\d{1,2}日?`, (text) =>
    dayOf(`${numbersIn(text)}[1]`, `${numbersIn(text)}[2]`, `${numbersIn(text)}[3]`),
  ),
  ...spelling(
    `${WEEKDAY}(${DAY}( de |[-/ ])?${MONTH}( de |[-/ ]|, )?${YEAR}|${MONTH}[-/ ]${DAY}([-/ ]|, ?)${YEAR})`,
    (text) =>
      dayOf(
        `${numbersIn(text)}[2]`,
        monthIn(`regexp_replace(${text}, '(?i)^${WEEKDAY}', '')`),
        `${numbersIn(text)}[1]`,
      ),
  ),
  {
    kind: 'date',
    pattern: String.raw`${MONTH}([-/ ]|, )\d{4}`,
    cast: (text) => dayOf(`${numbersIn(text)}[1]`, monthIn(text), `'1'`),
    remark: 'each month as its first day',
  },
  ...numeric('dmy', `${YEAR_LAST}|${WITH_POINTS}`, '%d/%m/%Y'),
  ...numeric('mdy', `${YEAR_LAST}|${WITH_POINTS}`, '%m/%d/%Y'),
];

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
    pattern: 'true|false',
    cast: castTo('BOOLEAN'),
    quick: (text) => `strlen(${text}) > 3`,
  },
  { kind: 'other', pattern: String.raw`\d{2}:\d{2}:\d{2}(\.\d{1,6})?`, cast: castTo('TIME') },
];
