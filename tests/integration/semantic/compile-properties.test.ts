import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseCubes } from '../../../kernel-lib/src/semantic/index.js';
import { CALENDAR, fromSql, onEachEngine, rounded } from './engines.js';
import {
  cubeOf,
  day,
  divide,
  emptyGroup,
  factsOf,
  groupRows,
  MEASURES,
  passes,
  route,
  valueOf,
} from './oracle.js';
import { shopData, shopModel, shopSql } from './shop.js';

const shops = await Promise.all(
  [1, 2, 3].map(async (seed) => ({
    data: shopData(seed),
    model: await parseCubes(shopModel(`shop${seed}`)),
  })),
);
const script = shops.map(({ data }, index) => shopSql(`shop${index + 1}`, data)).join('\n');

const TIME = 'orders.placed_at';
const members = (names, minLength, maxLength) =>
  fc
    .shuffledSubarray(names, { minLength, maxLength })
    .map((list) => list.map((member) => ({ member })));
const filterOn = (member, operators, values) =>
  fc
    .tuple(
      fc.constantFrom(...operators),
      fc.subarray(values, { minLength: 2, maxLength: 2 }),
      fc.boolean(),
    )
    .map(([operator, pair, one]) => {
      const single = /^(gt|lt)/.test(operator) || (one && operator !== 'between');
      return { member, operator, values: single ? pair.slice(0, 1) : pair };
    });
const EQUALITY = ['in', 'not_in', 'is_null', 'not_null'];
const ORDERING = [...EQUALITY, 'gt', 'gte', 'lt', 'lte', 'between'];
const TEXT = [...EQUALITY, 'contains', 'not_contains', 'starts_with', 'ends_with'];
const filter = fc.oneof(
  filterOn('regions.name', TEXT, ['east', "o'hare", 'ST']),
  filterOn('stores.name', TEXT, ['a', '%', '_', '\\', 'b\\c']),
  filterOn('orders.status', EQUALITY, ['paid', 'void', 'sent']),
  filterOn('orders.is_free', EQUALITY, [true, false]),
  filterOn('products.category', TEXT, ['toys', 'food', 'too']),
  filterOn('stores.band', TEXT, ['big', 'tiny', 'i']),
  filterOn('products.tier', EQUALITY, ['gold', 'bronze']),
  filterOn('orders.store_size', ORDERING, [-1, 3, 5]),
  filterOn('lines.qty', ORDERING, [1, 2, 3]),
  filterOn('refunds.reason', EQUALITY, ['late', 'broken']),
);
const DIMENSIONS = [
  'regions.name',
  'stores.name',
  'stores.region_label',
  'stores.band',
  'stores.brand',
  'orders.store_name',
  'orders.store_size',
  'products.tier',
  'orders.status',
  'orders.is_free',
  'products.category',
  'lines.qty',
];
const period = fc
  .subarray(['2024-12-02', '2025-01-01', '2025-02-15', '2025-03-01', '2025-03-31', '2026-02-01'], {
    minLength: 2,
    maxLength: 2,
  })
  .map(([from, before]) => ({ member: TIME, from, before }));
const grain = fc.constantFrom('day', 'week', 'month', 'quarter', 'year');
const calendar = fc.record({
  timeZone: fc.constant('UTC'),
  weekStart: fc.integer({ min: 1, max: 7 }),
  fiscalYearStart: fc.integer({ min: 1, max: 12 }),
});
const slice = {
  filters: fc.array(filter, { maxLength: 2 }),
  segments: fc.subarray(['orders.costly', 'stores.unsized', 'lines.bulk'], { maxLength: 1 }),
  periods: fc.array(period, { maxLength: 1 }),
};
const anyQuery = fc.record({
  measures: members(Object.keys(MEASURES), 1, 3),
  dimensions: members([...DIMENSIONS, 'refunds.reason'], 0, 2),
  ...slice,
});
const AMOUNTS = ['orders.count', 'orders.fees', 'orders.paid', 'lines.revenue'];
const overTime = (names) =>
  fc.record({ ...slice, measures: members(names, 1, 2), dimensions: members(DIMENSIONS, 0, 1) });
const RATIOS = ['orders.avg_fee', 'orders.paid_rate', 'orders.order_value', 'orders.fee_per_order'];

/** Grouping by a sibling's column, or filtering several facts by one, has no clear meaning. */
function crossesChasm(query) {
  const facts = factsOf(query);
  const tests = [
    ...query.filters.filter(({ member }) => !MEASURES[member]),
    ...query.segments.map((member) => ({ member })),
  ];
  const used = [...query.dimensions, ...query.periods, ...(facts.length > 1 ? tests : [])];
  return facts.some((fact) => used.some(({ member }) => /u.*d/.test(route(fact, cubeOf(member)))));
}

const tidy = (rows) => rows.map((row) => JSON.stringify(row.map(rounded))).sort();
const table = (groups, query, more = () => []) =>
  [...groups].map(([id, group]) => {
    const values = query.measures.map(({ member }) => valueOf(member, group));
    return [...JSON.parse(id), ...values, ...more(JSON.parse(id), values[0])];
  });
const minus = (date, offset, count = 1) =>
  day(date)
    .minus({ [offset]: count })
    .toISODate();
const changes = (now, was) => {
  const change = now === null || was === null ? null : now - was;
  return [change, divide(change, Math.abs(was))];
};

onEachEngine(fromSql(script), ({ dialect, run }) => {
  // Trino takes a good part of a second for the smallest query.
  const scale = dialect === 'trino' ? 0.4 : 1;
  // Each engine gets other cases, since most of what compiles them is shared.
  const seed = { duckdb: 4, postgres: 5, trino: 6 }[dialect];
  /** `build` gives the query and its expected rows. The share of refusals is bounded too. */
  function property(name, arbitraries, build, { ordered = false, numRuns = 40 } = {}) {
    test(name, async () => {
      let filled = 0;
      const check = async (index, ...inputs) => {
        const { data, model } = shops[index];
        const { query, rows, calendar = CALENDAR } = build(data, ...inputs);
        const result = await run(model, query, calendar);
        // Some cubes leave their key to the database, and Trino knows no keys.
        if (dialect === 'trino' && /has no primary key/.test(result.problem?.cause)) return;
        expect(result.compiled, result.problem?.cause).toBe(!crossesChasm(query));
        if (!result.compiled) return;
        expect(result.names).toEqual(result.columns.map((column) => column.name));
        if (ordered) expect(result.rows, result.sql).toEqual(rows.map((row) => row.map(rounded)));
        else expect(tidy(result.rows), result.sql).toEqual(tidy(rows));
        if (rows.length > 0) filled++;
      };
      const runs = Math.ceil(numRuns * Number(process.env.ASKBOOK_PROPERTY_SCALE ?? scale));
      await fc.assert(fc.asyncProperty(fc.nat(2), ...arbitraries, check), {
        seed,
        numRuns: runs,
      });
      expect(filled).toBeGreaterThan(runs / 3);
    });
  }

  property(
    'no join counts a row twice or loses one',
    [anyQuery],
    (data, query) => {
      return { query, rows: table(groupRows(data, query, CALENDAR), query) };
    },
    { numRuns: 125 },
  );

  property(
    'time grains follow the calendar',
    [overTime(AMOUNTS), grain, calendar],
    (data, base, grain, calendar) => {
      const query = { ...base, dimensions: [{ member: TIME, grain }, ...base.dimensions] };
      return { query, calendar, rows: table(groupRows(data, query, calendar), query) };
    },
  );

  const ranking = fc.record({
    count: fc.integer({ min: 1, max: 4 }),
    per: fc.boolean(),
    descending: fc.boolean(),
    least: fc.nat(3),
  });
  property(
    'rankings put nulls last and break ties by key',
    [anyQuery, members(DIMENSIONS, 2, 2), ranking],
    (data, base, dimensions, { count, per, descending, least }) => {
      const [by] = base.measures;
      const having =
        least > 0 || /count|paid$|buyers|at_sized/.test(by.member)
          ? [{ ...by, operator: 'gt', values: [least] }]
          : [];
      const query = { ...base, dimensions };
      const compare = (a, b, sign = 1) =>
        a === b ? 0 : a === null ? 1 : b === null ? -1 : a < b ? -sign : sign;
      const sorted = table(groupRows(data, query, CALENDAR), query)
        .map((row) => row.map(rounded))
        .filter((row) => having.every((test) => passes(row[2], test)))
        .sort(
          (a, b) =>
            (per && compare(a[0], b[0])) ||
            compare(a[2], b[2], descending ? -1 : 1) ||
            compare(a[0], b[0]) ||
            compare(a[1], b[1]),
        );
      const rows = sorted.filter(
        (row, index) =>
          sorted.slice(0, index).filter((other) => !per || other[0] === row[0]).length < count,
      );
      const limit = { count, per: per ? [dimensions[0].member] : [] };
      return {
        query: {
          ...query,
          filters: [...base.filters, ...having],
          order: [{ by, descending }],
          limit,
        },
        rows,
      };
    },
    { ordered: true },
  );

  property(
    'a share is of the true total, even where groups overlap',
    [
      overTime([...AMOUNTS, 'orders.buyers', 'lines.net']),
      members(DIMENSIONS, 1, 2),
      fc.option(grain),
    ],
    (data, base, dimensions, grain) => {
      const time = grain ? [{ member: TIME, grain }] : [];
      const query = {
        ...base,
        dimensions: [...time, ...dimensions],
        calculations: [{ kind: 'share', measure: 0 }],
      };
      const totals = groupRows(data, { ...base, dimensions: time }, CALENDAR);
      const total = (keys) =>
        valueOf(base.measures[0].member, totals.get(JSON.stringify(keys.slice(0, time.length))));
      return {
        query,
        rows: table(groupRows(data, query, CALENDAR), query, (keys, value) => [
          divide(value, total(keys)),
        ]),
      };
    },
  );

  property(
    'running and rolling values span dates, not rows',
    [
      overTime([...AMOUNTS, ...RATIOS]),
      grain,
      fc.option(fc.integer({ min: 1, max: 8 }), { freq: 2 }),
    ],
    (data, base, grain, periods) => {
      const calculation = periods ? { kind: 'rolling', periods } : { kind: 'running' };
      const query = {
        ...base,
        periods: [base.periods[0] ?? { member: TIME, before: '2030-01-01' }],
        dimensions: [{ member: TIME, grain }, ...base.dimensions],
        calculations: [{ ...calculation, measure: 0 }],
      };
      const history = groupRows(
        data,
        {
          ...query,
          periods: query.periods.map((one) => (periods ? { ...one, from: undefined } : one)),
        },
        CALENDAR,
      );
      const windowed = ([time, ...keys]) => {
        const merged = emptyGroup();
        for (const [id, group] of history) {
          const [then, ...others] = JSON.parse(id);
          if (
            then > time ||
            (periods && then <= minus(time, grain, periods)) ||
            others[0] !== keys[0]
          )
            continue;
          for (const name of Object.keys(merged)) merged[name].push(...group[name]);
        }
        return [valueOf(base.measures[0].member, merged)];
      };
      return { query, rows: table(groupRows(data, query, CALENDAR), query, windowed) };
    },
  );

  const steps = fc.constantFrom(
    ['day', 'week'],
    ['day', 'month'],
    ['week', 'week'],
    ['month', 'month'],
    ['month', 'year'],
    ['quarter', 'quarter'],
    ['year', 'year'],
  );
  const movedBack = (query, offset) => ({
    ...query,
    measures: query.measures.slice(0, 1),
    periods: query.periods.map(({ member, from, before }) => {
      const last = minus(before, offset);
      return {
        member,
        from: minus(from, offset),
        before:
          last.slice(8) === before.slice(8) || offset === 'week' ? last : minus(last, 'day', -1),
      };
    }),
  });
  const comparable = overTime([...AMOUNTS, ...RATIOS, 'orders.buyers', 'lines.p90_price']);

  property(
    'the previous period is found across gaps and before the filter',
    [comparable, steps],
    (data, base, [grain, offset]) => {
      const query = {
        ...base,
        dimensions: [{ member: TIME, grain }, ...base.dimensions],
        calculations: [{ kind: 'previous', offset, measure: 0 }],
      };
      const past = groupRows(data, movedBack(query, offset), CALENDAR);
      const compared = ([time, ...keys], now) => {
        const group = time && past.get(JSON.stringify([minus(time, offset), ...keys]));
        const was = group ? valueOf(base.measures[0].member, group) : null;
        return [was, ...changes(now, was)];
      };
      return { query, rows: table(groupRows(data, query, CALENDAR), query, compared) };
    },
  );

  property(
    'two whole periods are compared for the groups of either',
    [comparable, period, fc.constantFrom('month', 'quarter', 'year')],
    (data, base, period, offset) => {
      const [{ member }] = base.measures;
      const query = {
        ...base,
        measures: [{ member }],
        periods: [period],
        calculations: [{ kind: 'previous', offset, measure: 0 }],
      };
      const [present, past] = [query, movedBack(query, offset)].map((one) =>
        groupRows(data, one, CALENDAR),
      );
      const zero =
        query.dimensions.length > 0 && (AMOUNTS.includes(member) || member === 'orders.buyers')
          ? 0
          : null;
      const rows = [...new Set([...present.keys(), ...past.keys()])].map((id) => {
        const [now, was] = [present, past].map((groups) =>
          valueOf(member, groups.get(id) ?? emptyGroup()),
        );
        return [...JSON.parse(id), now, was, ...changes(now ?? zero, was ?? zero)];
      });
      return { query, rows };
    },
  );
});
