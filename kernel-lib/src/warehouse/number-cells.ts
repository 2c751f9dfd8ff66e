import type { Cell } from '../protocol/index.js';

/** Sign, significant digits and exponent: the same for every spelling of one number. */
function canonical(numeral: string): string {
  const [mantissa = '', exponent = '0'] = numeral.toLowerCase().split('e');
  const [whole = '', fraction = ''] = mantissa.replace('-', '').split('.');
  const digits = (whole + fraction).replace(/^0+/, '');
  const significant = digits.replace(/0+$/, '');
  return significant && `${significant}e${Number(exponent) + digits.length - fraction.length}`;
}

export function doubleCell(value: number): number | string {
  // Adding zero turns -0, which JSON cannot keep, into 0.
  return Number.isFinite(value) ? value + 0 : String(value);
}

/** An integer or decimal: a number when a double prints back the same digits, else its text. */
export function exactCell(numeral: string): number | string {
  const value = Number(numeral);
  if (!(Math.abs(value) <= Number.MAX_SAFE_INTEGER)) return numeral;
  const short = numeral.length <= 15 && value !== 0;
  return short || canonical(String(value)) === canonical(numeral) ? value + 0 : numeral;
}

export function integerCell(value: bigint): number | string {
  const number = Number(value);
  return Number.isSafeInteger(number) ? number : String(value);
}

/** The shortest decimal that is this 4-byte float: 0.1, not 0.10000000149011612. */
export function floatCell(value: number): number | string {
  for (let digits = 6; digits <= 9; digits += 1) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return doubleCell(short);
  }
  return doubleCell(value);
}

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*|NaN|-?Infinity/g;

/** Parses JSON, keeping as text each number that `JSON.parse` would round. */
export function jsonCell(json: string): Cell {
  const exact = json.replace(STRING_OR_NUMBER, (token) =>
    token.startsWith('"') ? token : JSON.stringify(exactCell(token)),
  );
  try {
    return JSON.parse(exact) as Cell;
  } catch {
    // DuckDB's JSON type admits more than JSON does, such as a trailing comma.
    return json;
  }
}
