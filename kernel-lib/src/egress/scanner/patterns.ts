import { isIP } from 'node:net';
import { findPhoneNumbersInText } from 'libphonenumber-js';
import validator from 'validator';
import type { PersonalKind, PersonalSpan } from './personal-span.js';

/** Finds candidates. With a group, only the group is the find. */
type Pattern = readonly [PersonalKind, RegExp, ((found: string) => boolean)?];

const compact = (text: string) => text.replace(/[\s.-]/g, '');
const ID_CARDS = ['ES', 'FI', 'IN', 'IT', 'NO', 'PL', 'TH', 'zh-CN', 'zh-TW'] as const;
const isYears = (text: string) => /^(20\d\d )+20\d\d$/.test(text);
const isIdCard = (text: string) =>
  !isYears(text) && ID_CARDS.some((locale) => validator.isIdentityCard(text.toUpperCase(), locale));
const isCard = (text: string) =>
  /^[2-6]\d{12,}$/.test(compact(text)) && !isYears(text) && validator.isLuhnNumber(compact(text));
const isRandom = (text: string) => /\d.*\d/.test(text) && /[a-z]\d+[a-z].*\d[a-z]/i.test(text);

const PATTERNS: readonly Pattern[] = [
  ['host', /\b[a-z][a-z\d+.-]{1,20}:\/\/[^\s"'<>]*[^\s"'<>.,;?!)]/dgi],
  ['email', /[\p{L}\p{N}_][\p{L}\p{N}_.%+'-]{0,63}@[\p{L}\p{N}-]+(?:\.[\p{L}\p{N}-]+)*/dgu],
  ['host', /\b(?:[a-z\d-]{1,63}\.){1,8}(?:com|net|org|io|internal|local|lan|corp)\b(?::\d+)?/dgi],
  ['key', /-----BEGIN [A-Z ]+-----[^]*?(?:-----END [A-Z ]+-----|$)/dg],
  ['key', /\beyJ[\w-]+\.[\w-]+\.[\w-]*/dg],
  ['key', /\b(?:(?:[sgpr]k|gsk|hf|gh[opsur]|glpat|xox[a-z])[_-]|AKIA|ASIA|AIza)[\w-]{12,}/dg],
  ['key', /\b(?:password|passwd|pwd|secret|token|api[ _-]?key)\s*[:=]\s*("[^"]+"|'[^']+'|\S+)/dgi],
  ['key', /\b(?:password|secret|token|key|bearer)\s+(?:is\s+)?((?=\S*\d)\S{5,}[^\s.,?])/dgi],
  ['key', /[\w+/-]{20,}={0,2}/dg, isRandom],
  ['ip', /(?<![\w.])\d{1,3}(?:\.\d{1,3}){3}(?!\.?\w)/dg, (found) => isIP(found) > 0],
  ['ip', /(?<![\w:])[\da-f]*:[\da-f]*:[\da-f:.]*[\da-f](?!\w)/dgi, (found) => isIP(found) > 0],
  ['id', /\b\d{3}[- ]\d{2}[- ]\d{4}\b|\b\d{5}-\d{7}-\d\b|\b\d{3}\.\d{3}\.\d{3}-\d{2}\b/dg],
  ['id', /\b[A-Z]{2} ?\d{2} ?\d{2} ?\d{2} ?[A-D]\b/dg],
  ['id', /\b(?:\d{4} \d{4} \d{4}|(?=[A-Z]*\d)[A-Z\d-]{9,18})\b/dgi, isIdCard],
  [
    'id',
    /\b(?:ssn|passport|cnic|aadhaar|(?:national|tax) id|social security|licen[cs]e)\b(?: (?:number|no\.?|is))*[\s:#]*([A-Z]{0,3}\d[A-Z\d-]{5,})/dgi,
  ],
  ['phone', /(?<![\w.-])(?:\(\d{3}\) ?|\d{3}[ .-])\d{3}[ .-]\d{4}\b/dg],
  [
    'phone',
    /(?<![\w.,-])(?:\+|\(?0)\d(?:[ ()/-]{0,2}\d){7,13}\b/dg,
    (found) => !/^\d\d[/-]\d\d[/-]\d{4}/.test(found),
  ],
];

/** Grouped digits run on into the next word, so each place where they could end is tried. */
const CHECKSUMMED: readonly Required<Pattern>[] = [
  [
    'iban',
    /\b(?=([A-Z]{2}\d{2}(?:[ -]?[A-Z\d]){11,30}))/dgi,
    (found) => validator.isIBAN(compact(found)),
  ],
  ['card', /\b(?=(\d{4}(?:[ .-]?\d){9,15}))/dg, isCard],
];

function* checksummed(text: string): Generator<PersonalSpan> {
  for (const [kind, pattern, holds] of CHECKSUMMED) {
    for (const { 1: run = '', index: start } of text.matchAll(pattern)) {
      const ends = [...run.matchAll(/\w+/g)].map((group) => group.index + group[0].length);
      const length = ends.findLast((end) => holds(run.slice(0, end)));
      if (length) yield { kind, start, end: start + length };
    }
  }
}

/** Personal data and secrets that have a form of their own. */
export function findPatterns(text: string): PersonalSpan[] {
  const matched = PATTERNS.flatMap(([kind, pattern, holds]) =>
    [...text.matchAll(pattern)].flatMap(({ indices }) => {
      const [start = 0, end = 0] = indices?.[1] ?? indices?.[0] ?? [];
      return (holds?.(text.slice(start, end)) ?? true) ? [{ kind, start, end }] : [];
    }),
  );
  const phones = findPhoneNumbersInText(text, 'US').map(
    ({ startsAt, endsAt }) => ({ kind: 'phone', start: startsAt, end: endsAt }) as const,
  );
  return [...checksummed(text), ...matched, ...phones];
}
