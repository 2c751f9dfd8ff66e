import type { Cell, Series, SeriesSource } from '../../protocol/index.js';
import type { Field } from './fields.js';
import type { Group } from './groups.js';
import type { Plan } from './plan.js';

const LONGEST_KEY = 500;

/** The result's columns that say which row a mark is. Empty if one cannot be filtered by. */
export function keyFields({ kind, x, color }: Plan, fields: readonly Field[]): Field[] {
  if (new Set(fields.map(({ column }) => column.name.toLowerCase())).size < fields.length)
    return [];
  if (fields.some(({ column }) => column.role === 'key'))
    return fields.filter(({ column }) => column.role === 'key');
  const named = fields.filter((field) => field.role !== 'measure' || field === color);
  const alongX = x.role === 'measure' && (kind !== 'scatter' || named.length === 0);
  return alongX && fields.includes(x) ? [x, ...named] : named;
}

/** For each row, how many earlier ones have the same keys. Undefined when no two do. */
function twinsOf(keys: readonly Field[]): number[] | undefined {
  const seen = new Map<string, number>();
  const twins = (keys[0]?.cells ?? []).map((_, row) => {
    const key = JSON.stringify(keys.map(({ cells }) => cells[row]));
    const earlier = seen.get(key) ?? 0;
    seen.set(key, earlier + 1);
    return earlier;
  });
  return seen.size < twins.length ? twins : undefined;
}

/** Says where a series' points come from, in as few values as it can. */
export function sourceFinder({ keys = [], x, color }: Plan) {
  const twins = keys[0]?.column.role === 'key' ? twinsOf(keys) : undefined;
  return (
    measure: string,
    { except }: Pick<Group, 'except'>,
    positions: Series['x'],
    rows: readonly (number | undefined)[],
  ): SeriesSource | undefined => {
    if (keys.length === 0) return undefined;
    const own = except ? keys.filter((key) => (x.parts ?? [x]).includes(key)) : keys;
    const filler = rows.find((row) => row !== undefined) ?? 0;
    const lists = own.map(({ cells }) => rows.map((row) => cells[row ?? filler] ?? null));
    if (!lists.every((cells) => cells.every(isKey))) return undefined;
    return {
      measure,
      keys: own.map(({ column: { name: column } }, at) => {
        const cells = lists[at] ?? [];
        if (cells.every((cell, point) => cell === positions[point])) return { column };
        return { column, cells: new Set(cells).size === 1 ? cells.slice(0, 1) : cells };
      }),
      ...(except && color && { except: { column: color.column.name, cells: except } }),
      ...(twins && !except && { twins: rows.map((row) => twins[row ?? filler] ?? 0) }),
    };
  };
}

function isKey(cell: Cell): boolean {
  if (typeof cell === 'string') return cell.length <= LONGEST_KEY;
  return cell === null || typeof cell !== 'object';
}
