import { daysIn } from '../../../grounding/index.js';
import { numberOf, withMeanings, type Table } from '../../../protocol/index.js';
import { describeQuery, inSentence } from '../../../semantic/index.js';
import type { MetricQuery, Period, Source, SourceValue } from '../../../semantic/index.js';
import type { Desk, Findings } from '../analysis.js';
import { sameDayIn } from '../periods.js';
import { CHANGE_ITEMS, changeColumns, changeText } from './change.js';
import { noteCoverage } from './coverage.js';
import { keySql, pipelineFor, shownKeys } from './pipeline.js';
import { amountText, labelOf, readingOf } from './words.js';
import { recordsOf } from './rows.js';

/** The later of the plan's two periods against the earlier, in whichever order they were named. */
export async function twoPeriods(plan: MetricQuery, desk: Desk): Promise<Findings> {
  const periods = (plan.periods ?? []).toSorted((a, b) =>
    (b.from ?? '').localeCompare(a.from ?? ''),
  );
  const fair = upToToday(periods, desk);
  const plans = fair.map((period) => ({ ...plan, periods: [period] }));
  for (const each of plans) await noteCoverage(each, desk);
  const [days = 0, daysBefore = 0] = fair.map(daysIn);
  const pipe = pipelineFor(desk, 'value previous change change_pct');
  const [later, earlier] = plans.map((each, at) =>
    pipe.groups(at === 0 ? 'later' : 'earlier', each, ['value']),
  ) as [Source, Source];
  const value = later.values[0] as SourceValue;
  if (value.isAmount && Number.isFinite(days + daysBefore) && Math.abs(days - daysBefore) > 3)
    desk.notice(`The periods differ in length: ${days} days against ${daysBefore}.`);

  const keys = keySql(later.keys);
  const list = (...items: string[]) => [...keys, ...items].join(', ');
  const [none, total] = [
    pipe.sql.double('NULL'),
    (name: string) => `${value.isAmount ? `COALESCE(max(${name}), 0)` : `max(${name})`} AS ${name}`,
  ];
  const paired = pipe.step(
    'paired',
    `SELECT ${list(total('value'), total('previous'))}`,
    'FROM (',
    `  SELECT ${list('value', `${none} AS previous`)} FROM ${later.name}`,
    `  UNION ALL SELECT ${list(none, 'value')} FROM ${earlier.name}`,
    ') AS sides',
    keys.length > 0 ? `GROUP BY ${list()}` : '',
  );
  const sql = pipe.finish(
    `SELECT ${[...keySql(shownKeys(later)), `value AS ${pipe.name(value.name)}`, 'previous'].join(', ')},`,
    CHANGE_ITEMS,
    `FROM ${paired}`,
    keys.length > 0 ? `ORDER BY value DESC NULLS LAST, ${list()}` : '',
  );
  const [now = '', then = ''] = plans.map((each) => {
    const line = describeQuery(each, desk.context.knowledge.model).find(
      ({ label }) => label === 'Period',
    );
    return line?.value.replace(/ \(.*/, '');
  });
  const table = withMeanings(await desk.query('Comparing the periods', sql, { mayBeCut: true }), [
    ...later.keys,
    ...changeColumns(value, 'previous', then),
  ]);
  const [figure = null, previous = null] = table.rows[0]?.map(numberOf) ?? [];
  return {
    ...table,
    text:
      keys.length > 0
        ? `Each group's ${inSentence(value.title)} in ${now}, beside ${then}.${moversText(table, later, value)}`
        : `${now}: ${changeText(value, then, figure, previous)}.`,
    reading: readingOf(plans[0] ?? plan, desk, { Against: then }),
    ...(keys.length === 0 && { figures: { value: figure, previous } }),
  };
}

/** A period under way is held against the same days of the other. */
function upToToday(periods: readonly Period[], desk: Desk): readonly Period[] {
  const { today } = desk.context.clock;
  const [later, earlier] = periods;
  if (!later?.from || !earlier?.from || later.from >= today || (later.before ?? '') <= today)
    return periods;
  desk.notice('The later period is under way, so the same days of each are compared.');
  return [
    { ...later, before: today },
    { ...earlier, before: sameDayIn({ ...earlier, from: earlier.from }, later.from, today) },
  ];
}

function moversText(table: Table, source: Source, value: SourceValue): string {
  const moves = recordsOf(table).map((row) => ({ row, change: numberOf(row.change) ?? 0 }));
  const [most] = moves.toSorted((a, b) => Math.abs(b.change) - Math.abs(a.change));
  if (!most?.change || table.truncated) return '';
  const [now = '', was = ''] = [most.row[value.name], most.row.previous].map((cell) =>
    amountText(Number(cell), value),
  );
  return ` ${labelOf(most.row, shownKeys(source))} moved most, from ${was} to ${now}.`;
}
