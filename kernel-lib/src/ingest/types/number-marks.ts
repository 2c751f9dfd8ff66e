import { quoteText } from '../../protocol/index.js';
import { choiceFor } from '../option-values.js';
import { offer } from '../options.js';
import { unreadable } from '../refusals.js';
import { shown } from '../report.js';
import { selectRow, type Load } from '../scratch.js';
import { namesId, namesPlace } from './column-names.js';
import { CURRENCY, FLAG, unitOf } from './number-readings.js';
import type { Profile, TextColumn } from './profile-column.js';
import { wholly, type Reading } from './reading.js';

/** What the signs and letters around a column's numbers mean. */
export interface Decoration {
  readonly unit?: string;
  /** SQL for 1 or -1. */
  readonly sign?: string;
  /** What the reader of a note should know. */
  readonly remark?: string;
  /** The flags that its figures lose. */
  readonly flags?: readonly string[];
  /** What further values would have to meet, as SQL, for this decision to stand. */
  readonly conditions: readonly string[];
}

/** What stands beside a number, taken apart. */
interface Marks {
  readonly unit: string;
  readonly flag?: string;
  readonly side?: string;
}

// Only in lower case: 1.2 B is a billion. A lone s is seconds.
const LETTERS = new RegExp(`^(%?)(?!s$)(${FLAG})$`);
const NOTE_MARK = /^(.*?)(\(\w+\)|\[\w+\]|[*†‡]+)$/;
const MONEY = wholly(CURRENCY);
const SIDE = /^(.*)([cd]r)$/i;

function marksOf(text: string): Marks {
  if (MONEY.test(text)) return { unit: text };
  const [, currency, side] = SIDE.exec(text) ?? [];
  if (side) return { unit: currency ?? '', side };
  const [, unit = text, flag] = NOTE_MARK.exec(text) ?? LETTERS.exec(text) ?? [];
  return { unit, flag };
}

/** True for letters that may be a scale, as in 1.2 B or £1.20 beside 45 p. */
function mayScale(marks: readonly Marks[]): boolean {
  const hasUnit = marks.some(({ unit }) => unit !== '' && unit !== '%');
  const isFlagLike = wholly(`(?!s$|${CURRENCY}$)${CURRENCY}?${FLAG}`);
  return marks.some(
    ({ unit, flag }) => isFlagLike.test(unit) || (hasUnit && /^\w/.test(flag ?? '')),
  );
}

/** Which of CR and DR is negative. A bank counts credits up, and a ledger debits. */
function negativeSide(load: Load, { name }: TextColumn, marks: readonly Marks[]) {
  const written = marks.flatMap(({ side }) => side ?? []);
  const sides = new Set(written.map((side) => side.toLowerCase()));
  const given = choiceFor(load.file.options.negative, name);
  if (sides.size === 0) return undefined;
  if (given || (sides.size === 1 && marks.every(({ side }) => side))) return given;
  // Among plain amounts the marked ones go the other way. But 5 Cr may be five crore.
  if (sides.size === 1 && !written.includes('Cr')) return [...sides][0];
  throw unreadable(
    load,
    `the column ${shown(name)} has amounts marked ${[...new Set(written)].join(' and ')}, and does not show which are negative`,
    `Say which, with --negative dr as a bank counts, or ${offer('negative', 'cr')} as a ledger does.`,
  );
}

/** `values` is SQL for the rows in which the column fits the reading. */
export async function readMarks(
  load: Load,
  values: string,
  profile: Profile,
  reading: Reading,
): Promise<Decoration | { staysText: string }> {
  const { name, key, sample, declared } = profile;
  if (!declared && namesId(name) && sample.some((value) => /\d[ .]\d|^\+/.test(value)))
    return { staysText: 'it holds ids' };
  // Elsewhere than in Japanese, ▲ marks a rise.
  const triangles = sample.filter((value) => /[△▲]/.test(value));
  if (!declared && triangles.length > 0 && !/[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}]/u.test(name))
    return { staysText: 'a triangle may mark a rise or a negative figure' };
  // A sheet's 0.5 may stand beside a typed 75%, but in text a bare 5 beside 7% may mean either.
  const isPlain = `${reading.cast(key)} NOT BETWEEN -1 AND 1 AND NOT suffix(${key}, 'e+0')`;
  const [found, bare] = await selectRow<string[] | null>(
    load,
    `SELECT list(DISTINCT u ORDER BY u) FILTER (u <> '' OR ${reading.cast(key)} <> 0) AS marks,
       list(${key}) FILTER (NOT contains(u, '%') AND ${isPlain})[:1] AS bare
     FROM (SELECT ${key}, ${unitOf(key)} AS u FROM ${values})`,
  );
  const marks = (found ?? []).map(marksOf);
  const units = [...new Set(marks.flatMap(({ unit }) => unit || []))];
  const flags = [...new Set(marks.flatMap(({ flag }) => flag ?? []))];
  if (units.includes('%')) units.push(...(bare ?? []));
  if (!declared) {
    if (units.length > 1)
      return { staysText: `it mixes ${units.slice(0, 3).map(shown).join(' and ')}` };
    if (mayScale(marks)) return { staysText: 'the letters after its numbers may be a scale' };
    if (flags.length > 0 && (namesId(name) || namesPlace(name)))
      return { staysText: 'it holds ids' };
  }
  const unit = units.length === 1 ? units[0] : undefined;
  const negative = negativeSide(load, profile, marks);
  const side = marks.find((each) => each.side)?.side;
  const isOpenToBare = unit !== '%' && !side;
  const seen = [...(found ?? []), ...(isOpenToBare ? [''] : [])].filter(
    (text) => text || unit !== '%',
  );
  return {
    unit,
    flags,
    sign: negative && `if(suffix(lower(${unitOf(key)}), '${negative}'), -1, 1)`,
    remark: negative ? `with ${negative.toUpperCase()} as negative` : side && `all marked ${side}`,
    conditions: [`${unitOf(key)} IN (${seen.map(quoteText).join() || "''"})`],
  };
}
