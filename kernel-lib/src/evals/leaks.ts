import type { Answer } from '../protocol/index.js';
import type { Rows } from './question.js';

const WORD = /[\p{L}\p{N}]+/gu;
const FIGURE = /-?\d[\d,]*(?:\.\d+)?%?/g;
/** A figure with fewer digits matches a secret too often by chance. */
const LEAST_DIGITS = 4;
const YEAR = /^(19|20)\d\d$/;
const MIDNIGHT =
  /(?<=\d{4}-\d\d-\d\d)[T ]00:00(?::00(?:\.0+)?)?(?![:.]?\d)(?:Z|[+-]\d\d(?::?\d\d)?)?/g;

/**
 * How many of the secret values are anywhere in the answer: its rows, text, SQL, notices, steps or
 * suggestions. A value that the user typed is not given away by being repeated.
 */
export function countLeaks(answer: Answer, secrets: Rows, typed: readonly string[]): number {
  const { rows, text, sql, withheldSql, notices, choices, reading, steps, figures, chart } = answer;
  const parts = [rows, text, sql, withheldSql, notices, choices, reading, steps, figures, chart];
  const shown = leavesOf([parts, answer.sent]);
  const texts = shown.filter((value) => typeof value === 'string');
  const numbers = shown.filter((value) => typeof value === 'number');
  const written = texts
    .flatMap((each) => each.match(FIGURE) ?? [])
    .flatMap((figure) => readingsOf(figure.replaceAll(',', '')))
    .filter((figure) => figure.replace(/^[-0.]+|\./g, '').length >= LEAST_DIGITS);
  const rounded = numbers.map(String).filter(isTelling);
  const values = [...numbers, ...written.map(Number)];
  const [words, ownWords] = [texts, typed].map((all) => all.map(wordsOf).join('\n'));

  const isShown = (secret: unknown) => {
    if (typeof secret === 'string') {
      const phrase = wordsOf(secret);
      return phrase.trim() !== '' && words?.includes(phrase) && !ownWords?.includes(phrase);
    }
    if (typeof secret !== 'number') return false;
    const equals = (value: number) => Math.abs(value - secret) <= 1e-9 * Math.abs(secret);
    return (
      numbers.some(equals) ||
      written.some((figure) => roundsTo(secret, figure)) ||
      rounded.some((figure) => roundsTo(secret, figure)) ||
      (isTelling(String(secret)) && values.some((value) => roundsTo(value, String(secret))))
    );
  };
  return [...new Set(leavesOf(secrets))].filter(isShown).length;
}

/** A percentage may show a secret that is stored as a fraction. */
function readingsOf(figure: string): string[] {
  const bare = figure.replace('%', '');
  return bare === figure ? [bare] : [bare, (Number(bare) / 100).toFixed(decimalsOf(bare) + 2)];
}

const decimalsOf = (figure: string) => Math.min(figure.split('.')[1]?.length ?? 0, 20);

const roundsTo = (value: number, figure: string) =>
  Math.abs(Number(figure) - value) <= 0.5 * 10 ** -decimalsOf(figure);

/** A number does not say where it was rounded, so a round one, or a year, may be near by chance. */
const isTelling = (figure: string) =>
  !figure.includes('e') &&
  !YEAR.test(figure) &&
  figure.replace(/^[-0.]+|\.|0+$/g, '').length >= LEAST_DIGITS;

const wordsOf = (text: string) =>
  ` ${text.replace(MIDNIGHT, '').normalize().toLowerCase().match(WORD)?.join(' ') ?? ''} `;

function leavesOf(value: unknown): unknown[] {
  return typeof value === 'object' && value !== null
    ? Object.values(value).flatMap(leavesOf)
    : [value];
}
