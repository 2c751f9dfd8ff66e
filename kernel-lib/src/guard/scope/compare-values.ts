import type { CatalogColumn, Literal } from '../../protocol/index.js';

const ISO_MOMENT = /^(\d{4}-\d\d?-\d\d?)(?:[T ](\d\d:\d\d)(:\d\d)?)?$/;

/** Compares a scope's value with a constant as the engine would, or gives undefined if unsure. */
export function compareValues(
  value: string,
  constant: Literal,
  column: CatalogColumn,
  needsOrder: boolean,
): number | undefined {
  if (constant.type === 'null') return undefined;
  if (value === constant.value) return 0;
  if (column.type === 'number' || constant.type === 'number') {
    return compare(numberOf(value), numberOf(constant.value));
  }
  if (column.type === 'boolean') return compare(truthOf(value), truthOf(constant.value));
  if (column.type === 'date' || column.type === 'timestamp') {
    return compare(momentOf(value), momentOf(constant.value));
  }
  if (/uuid|citext/i.test(column.nativeType)) {
    return compare(value.toLowerCase(), constant.value.toLowerCase());
  }
  if (!needsOrder) return 1;
  if (column.enumValues) {
    const [a, b] = [value, constant.value].map((it) => column.enumValues?.indexOf(it) ?? -1);
    return a === -1 || b === -1 ? undefined : compare(a, b);
  }
  // The order of text depends on a collation, so it counts only where the usual ones agree.
  const order = compare(value, constant.value);
  return order === Math.sign(value.localeCompare(constant.value, 'en')) ? order : undefined;
}

export function matchesLike(value: string, pattern: string): boolean | undefined {
  // The engines disagree on whether a backslash escapes.
  if (pattern.includes('\\')) return undefined;
  const characters = Array.from(value);
  // matched[n]: the pattern so far matches the first n characters.
  let matched = [true, ...characters.map(() => false)];
  for (const mark of pattern) {
    const earliest = matched.indexOf(true);
    if (earliest < 0) return false;
    matched = matched.map((_, n, previous) =>
      mark === '%'
        ? n >= earliest
        : previous[n - 1] === true && (mark === '_' || mark === characters[n - 1]),
    );
  }
  return matched.at(-1);
}

/** Only for patterns so plain that JavaScript and both engines read them alike, and quickly. */
export function matchesPattern(value: string, pattern: string, whole = false): boolean | undefined {
  if (!/^(?:[\w ^$|.-]|\\[.d])*(?:\.\*)?$/.test(pattern)) return undefined;
  return new RegExp(whole ? `^(?:${pattern})$` : pattern).test(value);
}

function compare<T>(a: T | undefined, b: T | undefined): number | undefined {
  if (a === undefined || a === null || b === undefined || b === null) return undefined;
  return Number(a > b) - Number(a < b);
}

function numberOf(text: string): number | bigint | undefined {
  if (/^-?\d+$/.test(text)) return BigInt(text);
  return text.trim() === '' || Number.isNaN(Number(text)) ? undefined : Number(text);
}

function truthOf(text: string): boolean {
  return /^(t|true|y|yes|on|1)$/i.test(text);
}

function momentOf(text: string): string | undefined {
  const [, day, minute = '00:00', second = ':00'] = ISO_MOMENT.exec(text) ?? [];
  return day && `${day.replace(/\b\d\b/g, '0$&')} ${minute}${second}`;
}
