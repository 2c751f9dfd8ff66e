import { periodFormatter, type Cell, type Table } from '../../protocol/index.js';
import { counted, lowerFirst, titleOf } from '../../semantic/index.js';

interface Shape {
  /** Each column's title, where the semantic model gives one. */
  readonly titles: readonly (string | undefined)[];
  /** True when the rows are the first of more, so that the last is not the lowest of all. */
  readonly isLimited: boolean;
  readonly isListing: boolean;
  /** How many of the first columns name the group, where that is known. */
  readonly groups?: number;
  /** The period that today falls in, which would rank lowest only for being unfinished. */
  readonly underWay?: { readonly grain: string; readonly start: string };
}

const NOT_A_FIGURE = /(^|_|\b)(id|year|month|day|hour|week|quarter|code|number|no)$|[a-z]I[dD]$/;
const PART_OF_NAME = /(first|last)[_ ]?name$/i;
const CALENDAR = /^(year|month|day|hour|week|quarter)$/i;

/** A sentence built from the result alone, so that it cannot be wrong about it. */
export function templateProse(table: Table, shape: Shape): string {
  const { grain, start = '' } = shape.underWay ?? {};
  const at = table.columns.findIndex((column) => grain && column.grain === grain);
  const rows = table.rows.filter((row) => at < 0 || !JSON.stringify(row[at]).includes(start));
  return rows.length < 2 || rows.length === table.rows.length || table.truncated || shape.isListing
    ? sentence(table, shape)
    : `${sentence({ ...table, rows }, shape)} That leaves out the ${grain} under way.`;
}

function sentence({ columns, rows, truncated }: Table, shape: Shape): string {
  const [first] = rows;
  if (!first) return 'No rows match.';
  const title = (at: number) => shape.titles[at] ?? readable(columns[at]?.name ?? '');
  const formatters = columns.map((column, at) =>
    periodFormatter(
      column,
      rows.map((row) => row[at] ?? null),
    ),
  );
  const show = (row: readonly Cell[], at: number) =>
    (formatters[at]?.(row[at] ?? null) ?? '').slice(0, 120);
  const count = counted(rows.length, 'row');
  if (truncated) return `The first ${count}.`;
  if (rows.length === 1) {
    if (first.every((cell) => cell === null))
      return 'There is no value: no row that matches has one.';
    return columns.length > 5
      ? `${count}.`
      : `${columns.map((_, at) => `${title(at)}: ${show(first, at)}`).join('; ')}.`;
  }

  const isFigure = (at: number) =>
    shape.groups !== undefined
      ? at >= shape.groups && columns[at]?.type === 'number'
      : columns[at]?.type === 'number' &&
        (columns[at].role === 'previous' ||
          !NOT_A_FIGURE.test(columns[at].name.replace(/^[A-Z]+/, (start) => start.toLowerCase())));
  const figure = [...columns.keys()].find(isFigure);
  const labels = [...columns.keys()].filter((at) => !isFigure(at));
  if (figure === undefined || labels.length === 0 || labels.length > 3 || shape.isListing)
    return `${count}.`;
  const known = rows.filter((row) => row[figure] !== null && Number.isFinite(Number(row[figure])));
  const ranked = known.toSorted((a, b) => Number(b[figure]) - Number(a[figure]));
  const [highest, lowest] = [ranked[0], ranked.at(-1)];
  if (!highest || !lowest) return `${count}.`;
  if (highest[figure] === lowest[figure])
    return `${title(figure)} is ${show(highest, figure)} in ${known.length === rows.length ? 'all' : `${known.length} of`} ${count}.`;

  const [year, month] = [/^year$/i, /^month$/i].map((name) =>
    labels.find((at) => columns[at]?.type === 'number' && name.test(columns[at].name)),
  );
  const label = (row: readonly Cell[]) => {
    const both = year !== undefined && month !== undefined && monthName(row[year], row[month]);
    const words = (at: number) => {
      if (both && (at === year || at === month)) return at === month ? both : [];
      if (row[at] === null) return `no ${title(at).toLowerCase()}`;
      const value = show(row, at);
      return columns[at]?.type === 'number' ? `${title(at).toLowerCase()} ${value}` : value;
    };
    const isFullName = labels.every((at) => PART_OF_NAME.test(columns[at]?.name ?? ''));
    return labels.flatMap(words).join(isFullName ? ' ' : ', ');
  };
  const { unit, format } = columns[figure] ?? {};
  const amount = (row: readonly Cell[]) => show(row, figure) + (unit && !format ? ` ${unit}` : '');
  const point = (row: readonly Cell[]) => {
    const tied = ranked.filter((other) => other[figure] === row[figure]).length - 1;
    return `${label(row)}${tied > 0 ? ` and ${tied} more` : ''} (${amount(row)})`;
  };
  const extremes = `highest for ${point(highest)} and lowest for ${point(lowest)}`;
  const isTime =
    labels.length === 1 &&
    labels.every(
      (at) =>
        /date|timestamp/.test(columns[at]?.type ?? '') || CALENDAR.test(columns[at]?.name ?? ''),
    );
  if (shape.isLimited) return `Among these ${count}, ${lowerFirst(title(figure))} is ${extremes}.`;
  return `${title(figure)} is ${extremes}, across ${isTime ? counted(rows.length, 'period') : count}.`;
}

/** Such as `Jul 2013`, if the two are a year and a month. */
function monthName(year: Cell = null, month: Cell = null): string | undefined {
  const start = `${JSON.stringify(year)}-${JSON.stringify(month).padStart(2, '0')}-01`;
  const column = { name: '', type: 'date', nativeType: '', grain: 'month' } as const;
  return /^\d{4}-(0[1-9]|1[0-2])-/.test(start) ? periodFormatter(column, [])(start) : undefined;
}

const AGGREGATES: Readonly<Record<string, string>> = {
  avg: 'Average',
  sum: 'Total',
  max: 'Highest',
  min: 'Lowest',
  count: 'Count of',
};

function readable(name: string): string {
  if (/^count(_star)?(\(\*?\))?$/i.test(name)) return 'Count';
  const [, call = '', inner = ''] = /^(\w+)\((?:\w+\.)?"?([\w ]+)"?\)$/.exec(name) ?? [];
  const word = AGGREGATES[call.toLowerCase()];
  if (word) return `${word} ${lowerFirst(titleOf(inner))}`;
  // An unnamed column bears its whole expression, or `?column?`.
  return /[(?]/.test(name) && !/^[\p{L} ]+ \(.*\)$/u.test(name) ? 'Result' : titleOf(name);
}
