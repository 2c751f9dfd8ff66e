// Patterns and SQL for the parts of a date.
import { quoteText } from '../../protocol/index.js';
import { castTo, matches, type Reading } from './reading.js';

export const CLOCK = String.raw`\d{1,2}:\d{2}(:\d{2}(\.\d{1,6}0*)?)?`;
export const ISO = String.raw`\d{4}[-/]\d{1,2}[-/]\d{1,2}`;
export const ISO_TIME = `${ISO}([T ]${CLOCK})?`;
const HALF_DAY = String.raw`[AP](\. ?)?M\.?`;
// Oracle writes 10.15.30.000000000 AM.
const TIME_OF_DAY = String.raw`(${CLOCK}|\d\d\.\d\d\.\d\d(\.\d{1,6}0*)?)( ?${HALF_DAY})?`;
const ANY_TIME = `(,? +|T|:| - | at )${TIME_OF_DAY}`;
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
export const MONTH = String.raw`(${MONTHS.join('|')})\.?`;
export const WEEKDAY = String.raw`((mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?`;
export const DAY = String.raw`\d{1,2}(st|nd|rd|th|er|\.)?`;
export const YEAR = String.raw`(\d{4}|\d{2})`;

const withoutTime = (text: string) => `regexp_replace(${text}, '(?i)${ANY_TIME}$', '')`;
export const numbersIn = (text: string) => String.raw`regexp_extract_all(${text}, '\d+')`;

export function monthIn(text: string): string {
  const cases = MONTHS.map(
    (names, at) =>
      `WHEN ${matches(text, `(.*[^a-zäéûç])?(${names})[^a-zäéûç].*`)} THEN '${at + 1}'`,
  );
  return `CASE ${cases.join(' ')} END`;
}

/** The day, from SQL for its parts. A year of two digits lies between 1969 and 2068. */
export const dayOf = (year: string, month: string, day: string) =>
  `try_strptime(${year} || '-' || ${month} || '-' || ${day}, ['%y-%m-%d', '%Y-%m-%d'])::DATE`;

function time(text: string): string {
  const found = `regexp_extract(${text}, '(?i)${ANY_TIME}$', 2) || regexp_replace(regexp_extract(${text}, '(?i)${HALF_DAY}$'), '[. ]', '', 'g')`;
  const withColons = String.raw`regexp_replace(${found}, '^(\d\d)\.(\d\d)\.', '\1:\2:')`;
  return String.raw`upper(regexp_replace(${withColons}, '(\.\d{6})0+', '\1'))`;
}
const clock = (text: string) =>
  `if(regexp_matches(${text}, '(?i)${ANY_TIME}$'), try_strptime(${time(text)}, [${TIMES.map(quoteText).join()}])::TIME, TIME '00:00')`;

/** Hours ahead of UTC. CST, IST and BST are left out, as each names several zones. */
const ZONES = { PST: -8, PDT: -7, MST: -7, MDT: -6, EST: -5, EDT: -4, CET: 1, CEST: 2, JST: 9 };

export const NAMED_OFFSET = String.raw` (?:(${Object.keys(ZONES).join('|')})|GMT|UTC|(?:GMT|UTC)?([+-]\d{1,2}):?([03][05]|45)?)(?: \([a-z ]+\))?$`;

/** Such as 2024/03/01 3:04:05 PM GMT+1. */
export function atNamedOffset(text: string, parse: (day: string) => string): string {
  const part = (group: number) => `regexp_extract(${text}, '(?i)${NAMED_OFFSET}', ${group})`;
  const local = `regexp_replace(${text}, '(?i)${NAMED_OFFSET}', '')`;
  const count = (group: number) => `coalesce(TRY_CAST(${part(group)} AS INT), 0)`;
  const zones = Object.entries(ZONES).map(([name, hours]) => `WHEN '${name}' THEN ${hours}`);
  const hours = `CASE upper(${part(1)}) ${zones.join(' ')} ELSE ${count(2)} END`;
  const minutes = `${hours} * 60 + if(prefix(${part(2)}, '-'), -1, 1) * ${count(3)}`;
  return `timezone('UTC', ${parse(withoutTime(local))} + ${clock(local)} - to_minutes(${minutes}))`;
}

/** A spelling of days: alone, with a time, and with a zone too. Either may stand among ISO dates, as in a sheet. */
export function spelling(
  pattern: string,
  parse: (text: string) => string,
  more: Partial<Reading> = {},
) {
  const unlessIso = (text: string, type: string, other: string) =>
    `CASE WHEN ${matches(text, ISO_TIME)} THEN ${castTo(type)(text)} ELSE ${other} END`;
  return [
    { pattern: `${pattern}|${ISO}`, cast: (text: string) => unlessIso(text, 'DATE', parse(text)) },
    {
      pattern: `(${pattern})(${ANY_TIME})?|${ISO_TIME}`,
      cast: (text: string) =>
        unlessIso(text, 'TIMESTAMP', `${parse(withoutTime(text))} + ${clock(text)}`),
    },
    {
      pattern: `(${pattern})${ANY_TIME}${NAMED_OFFSET}`,
      cast: (text: string) => atNamedOffset(text, parse),
    },
  ].map((reading): Reading => ({ kind: 'date', ...reading, ...more }));
}
