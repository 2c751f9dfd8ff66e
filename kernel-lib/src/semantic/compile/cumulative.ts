import { earlier, spanOf } from '../dates.js';
import { inSentence } from '../wording.js';
import type { Aggregation } from './aggregation.js';
import { itemSql, over, ratio, side, withItems, type Calculated } from './calculation.js';
import type { Totals } from './cube-totals.js';
import { groups } from './groups.js';
import { movablePeriod, timeKey } from './history.js';
import { joinGroups } from './join-groups.js';
import { JoinTree, isToMany } from './join-tree.js';
import { aggregationsOf, metricSql } from './metric.js';
import type { Key, Plan } from './plan.js';
import { refuse } from './refuse.js';
import type { Statement } from './select.js';
import { intervalSql } from './time.js';
import type { Value } from './value.js';

const MAX_PERIODS = 1000;

/** The measure over all periods so far or, given `periods`, over the last so many by date. */
export function cumulative(
  value: Value,
  periods: number | undefined,
  plan: Plan,
  statement: Statement,
): Calculated {
  const what = periods === undefined ? 'A running total' : 'A rolling window';
  const time = timeKey(plan, what);
  if (!time?.grain) refuse(`${what} needs a time grouping.`, 'Group by day, week or month.');
  if (
    periods !== undefined &&
    !(Number.isInteger(periods) && periods >= 1 && periods <= MAX_PERIODS)
  ) {
    refuse(`${what} cannot span ${periods} periods.`, `Give a whole number up to ${MAX_PERIODS}.`);
  }
  const extra = aggregationsOf(value.metric).flatMap(partsOf);
  if (!extra.every((part) => addsOverTime(part, time, statement))) {
    refuse(
      `${value.column.title} cannot be put together from its value in each ${time.grain}.`,
      'Ask for it over the whole period, or use a sum or a count of rows.',
    );
  }

  const back = periods === undefined ? undefined : spanOf(time.grain, periods - 1);
  const frame = back ? ` RANGE BETWEEN ${intervalSql(back)} PRECEDING AND CURRENT ROW` : '';
  function windowed({ select, sqlOf }: Totals): string {
    const partition = plan.keys.filter((key) => key !== time).map((key) => itemSql(select, key));
    const window = over(partition, `ORDER BY ${itemSql(select, time as Key)}${frame}`);
    const across = (part: Aggregation) =>
      `${part.type === 'count' ? 'sum' : part.type}(${sqlOf(part)}) ${window}`;
    return metricSql(value.metric, statement.catalog.dialect, (aggregation) => {
      const [sum = '', count] = partsOf(aggregation).map(across);
      // Left a `numeric`, as avg() is, since a formula may round it.
      return count ? ratio(sum, count, statement, '* 1.0') : sum;
    });
  }

  const label = periods === undefined ? 'Running' : `Rolling ${periods}-${time.grain}`;
  const name = plan.names.claim(
    `${label.toLowerCase().replaceAll(/\W/g, '_')}_${value.column.name}`,
  );
  const columns = [{ ...value.column, name, title: `${label} ${inSentence(value.column.title)}` }];
  const period = back && movablePeriod(plan, time.column.member, what, statement);
  if (!period?.from) return { columns, extra, inline: windowed };

  // A whole period more than the frame, as the first may start in the middle of one.
  const from = earlier(period.from, spanOf(time.grain, periods));
  return {
    columns,
    join(select) {
      const history = groups(plan, { periods: [{ ...period, from }], extra }, statement);
      const keys = plan.keys.map(({ column }) => column.name);
      const rolled = withItems(history.select, [[name, windowed(history)]]);
      const cte = side('with_history', rolled, [...keys, name], select, statement);
      return withItems(joinGroups(select, cte, keys, 'LEFT', statement), [
        [name, cte.column(name)],
      ]);
    },
  };
}

/** An average over several periods is their sum by their count, never an average of averages. */
function partsOf(aggregation: Aggregation): Aggregation[] {
  if (aggregation.type !== 'avg') return [aggregation];
  const types = ['sum', 'count'] as const;
  return types.map((type) => ({ ...aggregation, type, name: `${aggregation.name}_${type}` }));
}

/** Not so for a distinct count, nor for rows that may fall in several periods. */
function addsOverTime({ type, cube }: Aggregation, time: Key, statement: Statement): boolean {
  if (type === 'min' || type === 'max') return true;
  const repeats = new JoinTree(cube, statement).reach(time.expression).flat().some(isToMany);
  return (type === 'sum' || type === 'count') && !repeats;
}
