import type { Filter } from '../../../semantic/index.js';
import type { Desk } from '../analysis.js';
import { keySql } from './pipeline.js';
import type { Points } from './points.js';

const MOST_THINGS = 1000;

/**
 * The groups that `from` selects, for a later step of the question. A result leaves out the keys
 * that tell namesakes apart, so they take a query of their own.
 */
export async function singledOut(points: Points, from: string, desk: Desk) {
  const { plan, keys, pipe } = points;
  const isOfThings = !plan.rowsOf && plan.dimensions.length === 1 && !plan.dimensions[0]?.grain;
  if (desk.context.partOf === undefined || !isOfThings) return {};
  const sql = pipe.finish(`SELECT ${keySql(keys).join(', ')}`, from);
  const options = { rowCap: MOST_THINGS, mayBeCut: true };
  const { rows, truncated } = await desk.query('Noting them for the next step', sql, options);
  const focus = keys.map(({ member }, at): Filter => {
    const cells = new Set(rows.map((row) => row[at] ?? null));
    return { member, operator: 'in', values: [...cells].filter((it) => typeof it !== 'object') };
  });
  const isWhole = !truncated && rows.length > 0 && !rows.flat().includes(null);
  return isWhole ? { focus } : {};
}
