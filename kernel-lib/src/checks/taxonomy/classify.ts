import type { Window } from '../../grounding/index.js';
import { addDays } from '../../semantic/index.js';
import { columnsUsed } from '../columns-used.js';
import { compileOrThrow, type CheckContext } from '../measure/context.js';
import { membersOfRules } from './members.js';
import { UNCLASSIFIED, type TaxonomyRules } from './rules.js';
import { findShift, hasHistory, rateOf, total, type Tally } from './shift.js';
import type { Category, Explain, Taxonomy, Trend } from './taxonomy.js';

/** One scan counts every category on every day. Only those that moved are looked into. */
export async function classify(
  rules: TaxonomyRules,
  context: CheckContext,
  explain: Explain,
): Promise<Taxonomy> {
  const members = membersOfRules(rules, context);
  const recent = { from: addDays(context.day, -rules.days), before: context.day };
  const earlier = { from: addDays(recent.from, -rules.historyDays), before: recent.from };
  const days = Array.from({ length: rules.historyDays + rules.days }, (_, at) =>
    addDays(earlier.from, at),
  );
  const { count, ...source } = await countByDay(members, days, context);

  const ignored = rules.reclassify.filter((rule) => rule.as === 'ignored').map(({ name }) => name);
  const trend = (names: readonly string[]) => {
    const tallies = days.map((day) => ({
      hits: count([day], names),
      rows: count([day]) - count([day], ignored),
    }));
    return trendOf(tallies, days, recent);
  };
  const kinds = [...rules.categories, { name: UNCLASSIFIED }];
  const overall = trend(kinds.map(({ name }) => name));
  const categories = await Promise.all(
    kinds.map(async (rule): Promise<Category> => {
      const own = trend([rule.name]);
      const category = { ...rule, ...own, share: own.recent.hits / (overall.recent.hits || 1) };
      if (!own.change) return category;
      const { since, window } = own.change;
      const measure = members.rate(rule.name);
      const explanation = await explain({
        ...{ model: members.modelWith(measure), measure: measure.path },
        ...{ time: members.time.path, by: members.by },
        before: { from: earlier.from, before: since < recent.from ? since : recent.from },
        after: window,
      });
      return { ...category, explanation };
    }),
  );

  const lately = days.slice(rules.historyDays);
  const reclassified = rules.reclassify.map((rule) => ({
    ...rule,
    rows: count(lately, [rule.name]),
  }));
  const mislabelled = reclassified.reduce((sum, { rows }) => sum + rows, 0);
  return {
    ...{ ...source, recent, earlier, reclassified, overall },
    subject: members.cube.title.toLowerCase(),
    logged: { hits: overall.recent.hits + mislabelled, rows: count(lately) },
    categories: categories.sort((a, b) => b.recent.hits - a.recent.hits),
  };
}

async function countByDay(
  { cube, time, category, modelWith }: ReturnType<typeof membersOfRules>,
  days: readonly string[],
  context: CheckContext,
) {
  const compiled = compileOrThrow(
    {
      measures: [{ member: cube.name, aggregate: 'count' }],
      dimensions: [{ member: time.path, grain: 'day' }, { member: category.path }],
      periods: [{ member: time.path, from: days[0], before: context.day }],
    },
    { ...context, model: modelWith() },
  );

  // The file's limits on days and rules keep the rows under this.
  const query = await context.admit(compiled.sql, 100_000);
  const counts = new Map(days.map((day) => [day, new Map<unknown, number>()]));
  for (const [day, name, rows] of (await context.run(query)).rows)
    if (typeof day === 'string') counts.get(day.slice(0, 10))?.set(name, Number(rows));
  return {
    sql: query.displaySql,
    columns: [...columnsUsed(query.outline()).values()].flatMap((names) => [...names]),
    /** Without `names`, every row. */
    count: (some: readonly string[], names?: readonly unknown[]) =>
      some
        .flatMap((day) => [...(counts.get(day) ?? [])])
        .reduce((sum, [name, rows]) => sum + (!names || names.includes(name) ? rows : 0), 0),
  };
}

function trendOf(tallies: readonly Tally[], days: readonly string[], recent: Window): Trend {
  const start = days.indexOf(recent.from);
  const shift = findShift(tallies, start);
  const before = tallies.slice(0, Math.min(start, shift?.at ?? start));
  const trend = {
    recent: total(tallies.slice(start)),
    usual: hasHistory(before) ? rateOf(total(before)) : null,
    days: tallies.map((tally, at) => ({ day: days[at] ?? '', value: rateOf(tally) })),
  };
  if (!shift || trend.usual === null) return trend;
  const from = Math.max(shift.at, start);
  const change = {
    direction: shift.direction,
    since: days[shift.at] ?? '',
    window: { ...recent, from: days[from] ?? '' },
    tally: total(tallies.slice(from)),
  };
  return { ...trend, change };
}
