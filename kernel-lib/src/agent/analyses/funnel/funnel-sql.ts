import { quoteText } from '../../../protocol/index.js';
import type { MetricQuery, Pipeline, RowColumn, Source } from '../../../semantic/index.js';
import { keySql, shownKeys } from '../statistics/pipeline.js';
import type { FunnelSettings } from './read-funnel.js';

interface Stage {
  readonly name: string;
  readonly test?: RowColumn;
}

/** Takes the steps' tests out of the plan, which leaves what narrows the whole funnel. */
function stagesOf(plan: MetricQuery, { steps }: FunnelSettings) {
  const [filters, segments] = [[...(plan.filters ?? [])], [...(plan.segments ?? [])]];
  const stages = steps.map(({ test, name = '' }): Stage => {
    if (test === 'none') return { name };
    if (test === 'segment') return { name, test: { segments: segments.splice(0, 1) } };
    const own = filters.splice(0, 1);
    return { name: own[0]?.values.join(' or ') ?? name, test: { filters: own } };
  });
  return { stages, narrowed: { ...plan, filters, segments, order: undefined } };
}

export function workingNames({ steps }: FunnelSettings): string {
  const numbered = steps.flatMap((_, at) => [`is_${at + 1}`, `n_${at + 1}`]);
  return ['who happened began turn place step count of_first of_previous', ...numbered].join(' ');
}

export function funnelSql(pipe: Pipeline, plan: MetricQuery, settings: FunnelSettings) {
  const { stages, narrowed } = stagesOf(plan, settings);
  const [counted] = plan.measures;
  const time = plan.order?.[0]?.by.member;
  const flags = stages.flatMap(({ test }, at) => (test ? [[`is_${at + 1}`, test] as const] : []));
  const events = pipe.rows('steps_taken', settings.cube, narrowed, {
    ...(counted && time && { who: { member: counted.member }, happened: { member: time } }),
    ...Object.fromEntries(flags),
  });
  const tests = stages.map(({ test }, at) => (test ? `is_${at + 1}` : 'true'));
  const counts = time
    ? entityCounts(pipe, events, tests, settings)
    : rowCounts(pipe, events, tests);

  const keys = keySql(events.keys);
  const share = (at: number, of: number) => `${pipe.sql.double(`n_${at}`)} / NULLIF(n_${of}, 0)`;
  const first = settings.skip + 1;
  const selects = stages.slice(settings.skip).map(({ name }, place) => {
    const at = first + place;
    const items = [
      ...keys,
      `${at} AS place`,
      `${quoteText(name)} AS step`,
      `n_${at} AS count`,
      `${share(at, first)} AS of_first`,
      `${place > 0 ? share(at, at - 1) : pipe.sql.double('NULL')} AS of_previous`,
    ];
    return `  SELECT ${items.join(', ')} FROM ${counts}`;
  });
  const sql = pipe.finish(
    `SELECT ${[...keySql(shownKeys(events)), 'step, count, of_first, of_previous'].join(', ')}`,
    'FROM (',
    selects.join('\n  UNION ALL\n'),
    ') AS steps',
    `ORDER BY ${[...keys, 'place'].join(', ')}`,
  );
  return { sql, keys: shownKeys(events), stages: stages.slice(settings.skip), narrowed };
}

function countStep(
  pipe: Pipeline,
  keys: readonly string[],
  counts: readonly string[],
  from: readonly string[],
) {
  const items = [...keys, ...counts.map((count, at) => `${count} AS n_${at + 1}`)];
  return pipe.step(
    'counts',
    `SELECT ${items.join(',\n  ')}`,
    ...from,
    keys.length > 0 ? `GROUP BY ${keys.join(', ')}` : '',
  );
}

/** A row reaches a step by passing its test and every one before. */
function rowCounts(pipe: Pipeline, events: Source, tests: readonly string[]): string {
  const counts = tests.map((_, at) => {
    const all = tests.slice(0, at + 1).filter((test) => test !== 'true');
    return all.length > 0 ? `count(*) FILTER (WHERE ${all.join(' AND ')})` : 'count(*)';
  });
  return countStep(pipe, keySql(events.keys), counts, [`FROM ${events.name}`]);
}

/** Each entity takes each step at the first time that is not before its last step. */
function entityCounts(
  pipe: Pipeline,
  events: Source,
  tests: readonly string[],
  { withinHours }: FunnelSettings,
) {
  const keys = keySql(events.keys);
  const known = `${tests[0] ?? ''} AND who IS NOT NULL AND happened IS NOT NULL`;
  const reached = [
    keys.length === 0
      ? pipe.step(
          'reached_1',
          'SELECT who, min(happened) AS began, min(happened) AS happened',
          `FROM ${events.name}`,
          `WHERE ${known}`,
          'GROUP BY who',
        )
      : pipe.step(
          'reached_1',
          `SELECT who, happened AS began, happened, ${keys.join(', ')}`,
          'FROM (',
          `  SELECT *, row_number() OVER (PARTITION BY who ORDER BY happened, ${keys.join(', ')}) AS turn`,
          `  FROM ${events.name} WHERE ${known}`,
          ') AS entries',
          'WHERE turn = 1',
        ),
  ];
  for (const test of tests.slice(1)) {
    const name = pipe.step(
      `reached_${reached.length + 1}`,
      'SELECT r.who, r.began, min(e.happened) AS happened',
      `FROM ${reached.at(-1) ?? ''} AS r`,
      `JOIN ${events.name} AS e ON e.who = r.who`,
      `WHERE e.${test} AND e.happened >= r.happened`,
      withinHours
        ? `  AND e.happened <= ${pipe.sql.later('r.began', 'hour', String(withinHours))}`
        : '',
      'GROUP BY r.who, r.began',
    );
    reached.push(name);
  }
  const [first = '', ...later] = reached;
  const joins = later.map((name) => `LEFT JOIN ${name} ON ${name}.who = ${first}.who`);
  return countStep(
    pipe,
    keys,
    reached.map((name) => `count(${name}.who)`),
    [`FROM ${first}`, ...joins],
  );
}
