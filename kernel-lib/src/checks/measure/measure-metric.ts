import { cubeTable, findCube, type Measure } from '../../semantic/index.js';
import { numberOf } from '../../protocol/index.js';
import { columnsUsed } from '../columns-used.js';
import type { Check, CheckOf } from '../define/check.js';
import { fixedAmounts } from '../define/limits.js';
import { cannotRun, compileOrThrow, type CheckContext } from './context.js';
import { tableLabel } from './find-names.js';
import { groupLabel, MOST_GROUPS, requireSoundGroups } from './measurement.js';
import type { Measurement, Point } from './measurement.js';
import { findNamed, metricQuery } from './metric-query.js';
import { windowsOf } from './windows.js';

/** Through the compiler, so that the check and a question mean the same by the metric. */
export async function measureMetric(
  check: CheckOf<'metric'>,
  context: CheckContext,
): Promise<Measurement> {
  const measure = findNamed(check.written.metric, 'measure', context.model);
  requireFittingLimits(check, measure);
  const windows = windowsOf(check, context.day);
  const { query: asked, model } = metricQuery(check, measure, windows, context);
  const compiled = compileOrThrow(asked, { ...context, model });
  const query = await context.admit(compiled.sql, MOST_GROUPS * (windows.length + 1));
  const result = await context.run(query);
  const personal = context.showsPersonal(query, result);
  requireSoundGroups(result, check.by, personal);

  const valueAt = asked.dimensions.length;
  const isTotal = compiled.columns[valueAt]?.role === 'total';
  const empty: Point = { rows: 0, value: isTotal ? 0 : null };
  const groups = new Map<string, { label?: string; points: Point[] }>();
  for (const row of result.rows) {
    const key = JSON.stringify(row.slice(0, check.by.length));
    const back = windows.length > 1 ? numberOf(row[check.by.length]) : 0;
    // The days between two windows belong to neither.
    if (back === null) continue;
    const points = Array.from({ length: windows.length || 1 }, () => empty);
    const group = groups.get(key) ?? { label: groupLabel(check.by, row), points };
    group.points[back] = { rows: Number(row.at(-1)), value: numberOf(row[valueAt]) };
    groups.set(key, group);
  }

  const cube = findCube(context.model, measure.cube);
  const bare = compileOrThrow(
    { measures: [{ member: measure.path }], dimensions: [] },
    { ...context, model },
  );
  const used = columnsUsed((await context.admit(bare.sql)).outline());
  const table = (cube && cubeTable(cube, context.catalog)) ?? [...used.keys()][0];
  const read = [...used].find(
    ([{ schema, name }]) => schema === table?.schema && name === table.name,
  );
  return {
    table: table ? tableLabel(table, context) : null,
    columns: [...(read?.[1] ?? [])],
    sql: query.displaySql,
    unit: measure.format === 'percent' ? 'share' : (measure.unit ?? measure.currency ?? ''),
    subject: measure.title,
    series: [...groups.values()],
    sensitive: personal[valueAt],
    ...{ windows, isTotal },
  };
}

/** A rate is a fraction, so one that must not go "above: 5" would never fail. */
function requireFittingLimits({ limits }: Check, { name, format }: Measure): void {
  const doubtful = fixedAmounts(limits).find(({ form, value }) => form === 'number' && value >= 1);
  if (format === 'percent' && doubtful)
    cannotRun(`${name} is a percentage, and its limit is not.`, `Write ${doubtful.typed}%.`);
}
