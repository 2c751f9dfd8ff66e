import { day, isoDay } from '../../grounding/index.js';
import type { Cell, Table } from '../../protocol/index.js';
import { compile, findCube, findMember } from '../../semantic/index.js';
import type { Filter, Grouping, MetricQuery, SemanticModel } from '../../semantic/index.js';
import type { AgentContext, Turn } from '../context.js';
import type { Outcome } from '../graph.js';
import { isOnGroups, selectsGroups } from '../plan-parts.js';
import type { Narrowing } from './itinerary.js';

const MOST_THINGS = 1000;

/** True if a plan's rows are some things out of many, as "the top 3 stores" are. */
export function picksThings(plan: MetricQuery, model: SemanticModel): boolean {
  const { dimensions, measures, limit, filters = [], segments = [] } = plan;
  const selects = measures.length === 0 && filters.length + segments.length > 0;
  const isCut = limit !== undefined || selectsGroups(plan, model);
  return dimensions.length > 0 && (isCut || selects);
}

/** What a step found, as conditions for a later one. Or, in words, why there is nothing. */
export async function findingsOf(
  { answer, turn, focus }: Outcome,
  context: AgentContext,
): Promise<Narrowing | string> {
  if (answer.status !== 'answered' || !turn) return 'was not answered';
  const { model } = context.knowledge;
  const inherited = { filters: [], periods: [], ...turn.narrowing };
  if (turn.analysis) {
    if (!focus?.length)
      return turn.analysis.kind === 'why' ? 'singled out no segment' : 'singled nothing out';
    const { filters, periods } = settingOf(turn, model);
    const [dimension, ...keys] = focus.map(({ member }) => member);
    const isSeveral = turn.analysis.kind !== 'why' && focus.some(({ values }) => values.length > 1);
    const each = dimension && isSeveral && { each: { dimensions: [dimension], keys } };
    return { filters: [...filters, ...focus], periods, ...each };
  }
  const ran = answer.origin?.query as MetricQuery | undefined;
  if (!ran) return 'was answered by SQL whose columns are not known definitions';
  if (!picksThings(ran, model)) return 'singles nothing out';
  if (answer.rows.length === 0) return 'found nothing';
  if (answer.truncated || answer.rows.length > MOST_THINGS) return 'found too many things';

  const found = await identify(ran, answer, context);
  const narrowing = found && conditionsOf(found, model);
  if (!narrowing) return 'found combinations that a filter cannot single out';
  const filters = [...inherited.filters, ...narrowing.filters];
  return { ...narrowing, filters, periods: [...inherited.periods, ...narrowing.periods] };
}

/** The rows that a step was about, before it found anything among them. */
export function settingOf(turn: Turn | undefined, model: SemanticModel): Narrowing {
  const own = (turn?.plan?.filters ?? []).filter((filter) => !isOnGroups(filter, model));
  const { filters = [], periods = [] } = turn?.narrowing ?? {};
  return { filters: [...filters, ...own], periods };
}

interface Found {
  readonly groupings: readonly Grouping[];
  readonly keys: readonly string[];
  readonly rows: Table['rows'];
}

/** Two customers may share a name, so the keys that a result leaves out are read too. */
async function identify(
  plan: MetricQuery,
  shown: Table,
  context: AgentContext,
): Promise<Found | undefined> {
  const { knowledge, clock, database, signal } = context;
  const listed = findCube(knowledge.model, plan.rowsOf ?? '')?.dimensions ?? [];
  const all = [
    ...(plan.keys ?? []),
    ...listed.filter((it) => it.primaryKey).map(({ path }) => path),
  ];
  const keys = all.filter((key) => !plan.dimensions.some(({ member }) => member === key));
  const groupings = [...plan.dimensions, ...keys.map((member) => ({ member }))];
  if (keys.length === 0) return { groupings, keys: all, rows: shown.rows };
  const keyed = compile(
    { ...plan, dimensions: groupings, keys: [] },
    { ...knowledge, calendar: clock.calendar },
  );
  const table = keyed.compiled ? await database.query(keyed.sql, { signal }) : undefined;
  return table?.truncated === false ? { groupings, keys: all, rows: table.rows } : undefined;
}

function conditionsOf(
  { groupings, keys, rows }: Found,
  model: SemanticModel,
): Narrowing | undefined {
  const cubeOf = (path: string) => findMember(model, path)?.cube;
  const columns = groupings.map((grouping, at) => {
    const cells = [...new Set(rows.map((row) => row[at] ?? null))];
    const isDescribed =
      !keys.includes(grouping.member) &&
      keys.some((key) => cubeOf(key) === cubeOf(grouping.member));
    return { ...grouping, cells, isDescribed };
  });
  const telling = columns.filter(({ isDescribed }) => !isDescribed);
  // Filters select every combination of their values, so those must be just the rows found.
  if (telling.reduce((count, { cells }) => count * cells.length, 1) > rows.length) return undefined;

  const filters: Filter[] = [];
  const periods = [];
  // A name beside its key selects the same rows, and tells the reader who is meant.
  const [name] = columns.filter(
    ({ isDescribed, grain, cells }) => isDescribed && !grain && cells.every(isValue),
  );
  for (const { member, grain, cells } of [...(name ? [name] : []), ...telling]) {
    const [only, more] = cells;
    if (grain) {
      if (more !== undefined || typeof only !== 'string' || grain === 'hour') return undefined;
      const from = only.slice(0, 10);
      periods.push({ member, from, before: isoDay(day(from).plus({ [grain]: 1 })) });
    } else if (cells.every(isValue)) filters.push({ member, operator: 'in', values: cells });
    else if (only === null && more === undefined)
      filters.push({ member, operator: 'is_null', values: [] });
    else return undefined;
  }
  const several = filters.filter(({ values }) => values.length > 1).map(({ member }) => member);
  const hidden = name ? several.filter((member) => keys.includes(member)) : [];
  const dimensions = several.filter((member) => !hidden.includes(member));
  return { filters, periods, ...(dimensions.length > 0 && { each: { dimensions, keys: hidden } }) };
}

function isValue(cell: Cell): cell is string | number | boolean {
  return typeof cell !== 'object';
}
