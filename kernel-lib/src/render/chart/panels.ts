import { columnLabel, extent, type Panel, type Series } from '../../protocol/index.js';
import { toNumber, type Field } from './fields.js';
import { distinguish, summed, type Group } from './groups.js';
import type { Plan } from './plan.js';
import { sourceFinder } from './sources.js';

type Points = Pick<Series, 'x' | 'y' | 'labels'> & {
  /** The row that each point is drawn from. */
  readonly rows: readonly (number | undefined)[];
};

const LARGEST_RATIO = 8;

/** Gives measures a panel each, unless they have the same unit and a like size. */
export function buildPanels(
  plan: Plan,
  groups: readonly Group[],
  points: (measure: Field, rows: readonly number[]) => Points,
): Panel[] {
  const { y, color } = plan;
  const sourceOf = sourceFinder(plan);
  const sets: Field[][] = [];
  for (const measure of y) {
    const set = color ? undefined : sets.find((set) => set.every((other) => alike(other, measure)));
    if (set) set.push(measure);
    else sets.push([measure]);
  }
  return sets.flatMap((set) => {
    const names = distinguish(set.map(({ column }) => columnLabel(column)));
    const series = set.flatMap((measure, at) =>
      groups.map((group): Series => {
        const { rows, ...drawn } = points(summed(measure, group), group.rows);
        const source = sourceOf(measure.column.name, group, drawn.x, rows);
        const earlier = !color && measure.column.role === 'previous';
        const name = group.name ?? names[at] ?? '';
        return { name, ...drawn, ...(earlier && { earlier }), ...(source && { source }) };
      }),
    );
    const axis = names.filter((_, at) => at === 0 || set[at]?.column.role !== 'previous');
    const nativeType = set.length > 1 ? { nativeType: 'double' } : {};
    return set[0]
      ? [
          {
            y: {
              ...set[0].column,
              ...nativeType,
              name: axis.join(', '),
              title: undefined,
              unit: undefined,
            },
            series,
          },
        ]
      : [];
  });
}

function alike(a: Field, b: Field): boolean {
  if (a.column.format !== b.column.format || a.column.currency !== b.column.currency) return false;
  if (a.column.unit !== b.column.unit) return false;
  const isEarlier = ({ column }: Field, of: Field) =>
    column.role === 'previous' && column.name.startsWith(of.column.name);
  if (isEarlier(a, b) || isEarlier(b, a)) return true;
  const [first, second] = [sizeOf(a), sizeOf(b)];
  return first <= second * LARGEST_RATIO && second <= first * LARGEST_RATIO;
}

function sizeOf({ cells }: Field): number {
  return Math.max(...extent(cells.map(toNumber)).map(Math.abs));
}
