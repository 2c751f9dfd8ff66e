import { day, foldedWords, isoDay, lastDayBefore, nameWords } from '../../grounding/index.js';
import type { DateRange } from '../../grounding/index.js';
import { selectsOf, splice, tokenizeSql, type SqlToken } from '../../guard/index.js';
import type { ColumnUse, QueryOutline } from '../../protocol/index.js';
import { callsIn, columnsIn, rootsOf } from '../reconcile/sql-facts.js';
import { readsClock } from './clock-sql.js';
import { isSameRange, type Move } from './ranges.js';

/** One way in which SQL can write an end of a period, or the whole of it. */
interface Spelling {
  readonly end: 'from' | 'before' | 'both';
  readonly text: string | undefined;
}

const DATE = /^'(\d{4}-\d\d(?:-\d\d)?)(?=['T %])/;
const YEAR = /^'?((?:19|20)\d\d)(?:-?%)?'?$/;

/** The date, month or year that a token starts with. */
export function dateIn({ kind, text }: Pick<SqlToken, 'kind' | 'text'>): string | undefined {
  return kind === 'string' || kind === 'number'
    ? (DATE.exec(text) ?? YEAR.exec(text))?.[1]
    : undefined;
}

export function datesIn(sql: string): string[] {
  return [...new Set(tokenizeSql(sql).flatMap((token) => dateIn(token) ?? []))];
}

/** Always the same list, so that a place in it means the same for any two periods. */
function spellingsOf({ from, before }: DateRange, sql: string): Spelling[] {
  const last = before && lastDayBefore(before);
  const isOne = (unit: string) => from && isoDay(day(from).plus({ [unit]: 1 })) === before;
  const truncated = /date_trunc\s*\(\s*'(\w+)'[^=<>]*(?:=|\bin\s*\()\s*(?:date\s*)?'\d{4}-/i;
  const unit = truncated.exec(sql)?.[1]?.toLowerCase() ?? '';
  const isWhole = /^(week|month|quarter|year)$/.test(unit) && isOne(unit);
  const startsYear = from?.endsWith('-01-01');
  return [
    { end: isWhole ? 'both' : 'from', text: from },
    { end: 'from', text: from && lastDayBefore(from) },
    { end: 'before', text: before },
    { end: 'before', text: last },
    { end: 'both', text: from?.endsWith('-01') && isOne('month') ? from.slice(0, 7) : undefined },
    { end: 'both', text: startsYear && isOne('year') ? from?.slice(0, 4) : undefined },
  ];
}

/** True when the SQL seems to keep to this period, in whatever way. */
export function spellsRange(sql: string, range: DateRange): boolean {
  const years = spellingsOf(range, sql).map(({ text }) => text?.slice(0, 4));
  return datesIn(sql).some((date) => years.includes(date.slice(0, 4)));
}

/**
 * The SQL for other dates. It gives none unless each end that moved is found in the SQL, and
 * nothing else in it could be a part of the old dates, and all that it changes is surely a date.
 */
export function moveSql(
  sql: string,
  moves: readonly Move[],
  { comparedParts, doubtful }: { comparedParts: readonly number[]; doubtful: readonly string[] },
  question: string,
): string | undefined {
  const tokens = tokenizeSql(sql);
  const written = datesIn(sql);
  const said = new Set(foldedWords(question));
  const targets = new Map<string, Set<string | undefined>>(
    written.map((date) => [date, new Set(said.has(date) ? [date] : [])]),
  );
  const moved = moves.filter(({ old, now }) => !isSameRange(old, now));
  const buildsDates = /make_(date|timestamp)|'-?\d\d?-\d/i.test(sql);
  const followsClock = readsClock(sql) && !buildsDates && written.every((date) => said.has(date));
  for (const { old, now } of moves) {
    const fresh = spellingsOf(now, sql);
    const ends = new Set<string>();
    for (const [at, { end, text = '' }] of spellingsOf(old, sql).entries()) {
      if (targets.get(text)?.add(fresh[at]?.text)) ends.add(end);
    }
    const isFound = (end: 'from' | 'before') =>
      old[end] === now[end] || ends.has(end) || ends.has('both');
    // "Since March" needs no upper end.
    const isOpenEnded = /^since|td$|to date|so far/.test(old.phrase) && ends.has('from');
    if (!followsClock && !(isFound('from') && (isFound('before') || isOpenEnded))) return undefined;
  }

  const edits = [];
  const remnants = new Set(moved.flatMap(remnantsOf).filter((word) => !said.has(word)));
  for (const token of tokens) {
    const date = dateIn(token);
    if (date === undefined) {
      if (wordsOf(token).some((word) => remnants.has(word))) return undefined;
      continue;
    }
    const [target, ...rivals] = targets.get(date) ?? [];
    if (target === undefined || rivals.length > 0) return undefined;
    if (target !== date && doubtful.includes(date)) return undefined;
    edits.push({ ...token, text: token.text.replace(date, target) });
  }
  const parts = moved.flatMap(({ old }) => partsOf(old));
  return comparedParts.some((part) => parts.includes(part)) ? undefined : splice(sql, edits);
}

const wordsOf = ({ text }: SqlToken) => text.toLowerCase().match(/[a-z]+|\d+/g) ?? [];

const edgesOf = ({ from, before }: DateRange) =>
  [from ?? [], before ? lastDayBefore(before) : []].flat().map(day);

/** What a label or a divisor could keep of the old dates: `revenue_2025`, 'February', `/ 28`. */
function remnantsOf({ old, now }: Move): string[] {
  const wordsFor = (range: DateRange) => {
    const [first, last] = edgesOf(range);
    const days = first && last ? last.diff(first, 'days').days + 1 : 0;
    const names = edgesOf(range).flatMap((edge) => edge.toFormat('yyyy LLLL LLL').split(' '));
    return [...names.map((name) => name.toLowerCase()), ...(days > 2 ? [String(days)] : [])];
  };
  const kept = wordsFor(now);
  return wordsFor(old).filter((word) => !kept.includes(word));
}

function partsOf(range: DateRange): number[] {
  return edgesOf(range).flatMap((edge) => [edge.month, edge.day, edge.quarter, edge.weekNumber]);
}

/** The numbers that a query holds a part of a date against, as `month(day) = 2` does. */
export function comparedPartsOf(outline: QueryOutline): number[] {
  return selectsOf(outline)
    .flatMap(rootsOf)
    .flatMap(callsIn)
    .filter(({ name }) => /^([<>=]+|in|between)$/.test(name))
    .filter((call) => columnsIn(call).some(isTemporal))
    .flatMap(({ args }) =>
      args.flatMap((arg) => (arg.kind === 'literal' ? [Number(arg.value)] : [])),
    );
}

function isTemporal({ name, origin }: ColumnUse): boolean {
  const isPart = nameWords(name).some((word) => /^(quarter|month|week|day)$/.test(word));
  return isPart || origin?.column.type === 'date' || origin?.column.type === 'timestamp';
}
