import { sqlName, type Catalog } from '../../protocol/index.js';
import type { Field, Link } from './relation.js';

const isNumeric = ({ column }: Field) => column.type === 'number';

/** A number with a fraction has no one spelling as text. */
export function comparable(one: Field, other: Field): boolean {
  if (one.family === undefined || other.family === undefined) return false;
  return isNumeric(one) === isNumeric(other) || ![one.family, other.family].includes('fraction');
}

/** The link as SQL, with the two tables under the given names. */
export function linkCondition(link: Link, child: string, parent: string, catalog: Catalog): string {
  return link.from
    .map((from, index) => {
      const to = link.to[index] ?? from;
      const alike =
        from.column.nativeType === to.column.nativeType ||
        (from.column.type === to.column.type && ![from.family, to.family].includes('special'));
      const side = (table: string, { column, family }: Field) => {
        const name = `${table}.${sqlName(column.name, catalog)}`;
        return alike || family === 'text' || !comparable(from, to) ? name : `CAST(${name} AS text)`;
      };
      return `${side(child, from)} = ${side(parent, to)}`;
    })
    .join(' AND ');
}
