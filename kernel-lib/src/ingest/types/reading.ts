import { quoteText } from '../../protocol/index.js';

/** One way to read a column of text as a type. Its functions take and return SQL. */
export interface Reading {
  readonly kind: 'number' | 'date' | 'other';
  /** What a note calls such values, if not by their kind. */
  readonly plural?: string;
  /** Where the same text can mean two things, the convention that this reading follows. */
  readonly convention?: Convention;
  /** What a value must look like, in any letter case. JavaScript and DuckDB both use it. */
  readonly pattern: string;
  /** The typed value. It is NULL for a date that does not exist. */
  cast(text: string): string;
  /** A cheaper test than the pattern, for text that casts to `value`. Most that fit pass it, and no others. */
  quick?(text: string, value: string): string;
  /** For fractions, whose type depends on their digits: the value as SQL would spell it. */
  numeral?(text: string): string;
  /** Values may carry a currency, a percent sign or a unit. */
  readonly decorated?: boolean;
  /** What the reader of a note should know about it. */
  readonly remark?: string;
}

export type Convention = 'point' | 'comma' | 'dmy' | 'mdy' | 'ymd';

export const CONVENTIONS: Readonly<Record<Convention, string>> = {
  point: 'a decimal point',
  comma: 'a decimal comma',
  dmy: 'the day first',
  mdy: 'the month first',
  ymd: 'the year first',
};

export const castTo = (type: string) => (text: string) => `TRY_CAST(${text} AS ${type})`;

export const matches = (text: string, pattern: string) =>
  `regexp_full_match(${text}, ${quoteText(`(?i)${pattern}`)})`;

export const wholly = (pattern: string) => new RegExp(`^(?:${pattern})$`, 'iu');

export function fits(reading: Reading, text: string): string {
  // Any numeral casts, but a date can be the 31st of February.
  const exists = reading.kind === 'number' ? 'true' : `${reading.cast(text)} IS NOT NULL`;
  return `CASE WHEN ${matches(text, reading.pattern)} THEN ${exists} ELSE false END`;
}

export function looksRight(reading: Reading, text: string, value: string): string {
  const full = matches(text, reading.pattern);
  return reading.quick
    ? `CASE WHEN ${reading.quick(text, value)} THEN true ELSE ${full} END`
    : full;
}

/** What people and programs write for "no value". In a column of text they stay as written. */
export const MISSING = String.raw`#?n[./]?a\.?|nan|nat|null|\(?(none|blank|null|empty)\)?|nil|n[./]?[dp]\.?|k\.a\.|\\N|<na>|[-–—.…*?:_]+|: [bcdenpuz]{1,3}|\p{Sc} *[-–]+|[-–]+ *\p{Sc}|\[[a-z]{1,3}\]|x|\(([dsxz]|n[as])\)|suppressed`;
/** A formula that failed. There should have been a value, so it counts as left out. */
export const FAILED = String.raw`#(div/0|value|ref|num|null|spill|calc|wert|bezug)!|#name\?|#{3,}`;
