import type { Cell, Table } from '../../protocol/index.js';

const FIGURE =
  /(?<![\d.,])(-?\d[\d,]*(?:\.\d+)?|\.\d+)\s*(%|percent|per cent|k\b|thousand|m\b|million|bn?\b|billion)?/gi;
const SCALES: Readonly<Record<string, number>> = {
  k: 1e3,
  thousand: 1e3,
  m: 1e6,
  million: 1e6,
  b: 1e9,
  bn: 1e9,
  billion: 1e9,
};
/** Figures in words cannot be checked, so they are not accepted. */
const IN_WORDS =
  /\b(twice|thrice|doubl\w+|tripl\w+|half|halved|third|dozens?|hundreds?|thousands|millions|\w+fold|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|(twen|thir|for|fif|six|seven|eigh|nine)ty)\b/i;

type Row = readonly Cell[];

/**
 * True when every figure in the prose is in the result, or is a share or change computed from it.
 * A figure must come from a row that its sentence names, if it names any.
 */
export function figuresHold(prose: string, table: Table): boolean {
  const labelsOf = (row: Row) =>
    row.filter(
      (cell, at): cell is string =>
        typeof cell === 'string' && cell !== '' && table.columns[at]?.type !== 'number',
    );
  const labels = [...new Set(table.rows.flatMap(labelsOf))].sort((a, b) => b.length - a.length);
  const asWord = (label: string) =>
    new RegExp(
      `(?<![\\p{L}\\d])${label.replace(/[^\p{L}\d\s]/gu, (sign) => `\\u{${sign.codePointAt(0)?.toString(16) ?? ''}}`)}(?![\\p{L}\\d])`,
      'giu',
    );
  return prose.split(/(?<=[.!?;])\s+|,? (?:while|whereas|followed by) |, and /).every((clause) => {
    const named = labels.filter((label) => asWord(label).test(clause));
    const rest = named.reduce((text, label) => text.replace(asWord(label), ' '), clause);
    const rows =
      named.length > 0
        ? table.rows.filter((row) => labelsOf(row).some((label) => named.includes(label)))
        : table.rows;
    return (
      !IN_WORDS.test(rest) &&
      [...rest.matchAll(FIGURE)].every(([, digits = '', unit = '']) =>
        holds(digits, unit.toLowerCase(), rows, table),
      )
    );
  });
}

function holds(digits: string, unit: string, rows: readonly Row[], table: Table): boolean {
  const scale = SCALES[unit] ?? 1;
  const said = Number(digits.replaceAll(',', '')) * scale;
  const slack = (0.5 + 1e-9) * 10 ** -(digits.split('.')[1]?.length ?? 0) * scale;
  const isPercent = unit === '%' || unit.startsWith('per');
  const years = rows
    .flat()
    .flatMap((cell) =>
      typeof cell === 'string' && /^\d{4}-\d\d/.test(cell) ? [Number(cell.slice(0, 4))] : [],
    );
  if (unit === '' && (years.includes(said) || (said === table.rows.length && !table.truncated)))
    return true;

  return table.columns.some(({ type, name, format }, at) => {
    if (type !== 'number') return false;
    const figuresOf = (some: readonly Row[]) =>
      some.flatMap((row) => (row[at] === null ? [] : [Number(row[at])]));
    const [values, all] = [figuresOf(rows), figuresOf(table.rows)];
    const total = all.reduce((sum, value) => sum + value, 0);
    // Between any two of a few rows, else between neighbours: among many, some pair gives any figure.
    const pairs = values.flatMap((to, index) =>
      (values.length <= 3
        ? values.filter((_, other) => other !== index)
        : values.slice(Math.max(0, index - 1), index)
      ).map((from) => [from, to] as const),
    );
    const isRate = format === 'percent' || /rate|ratio|share|pct|percent/i.test(name);
    const exact = isPercent
      ? isRate
        ? [...values.map((value) => value * 100), ...(format ? [] : values)]
        : []
      : values;
    const derived = isPercent
      ? [
          ...(isRate || table.truncated ? [] : values.map((value) => (value / total) * 100)),
          ...pairs.map(([from, to]) => (to / from - 1) * 100),
        ]
      : pairs.map(([from, to]) => to - from);
    const near = (value: number) => Math.abs(value - said) <= slack;
    return exact.some(near) || derived.some((value) => near(value) || near(-value));
  });
}
