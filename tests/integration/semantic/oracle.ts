import { DateTime } from 'luxon';

// What a metric query over the shop means, in plain JavaScript that shares nothing with the compiler.

const LINKS = [
  ['stores', 'region_id', 'regions'],
  ['orders', 'store_id', 'stores'],
  ['lines', 'order_id', 'orders'],
  ['lines', 'product_id', 'products'],
  ['refunds', 'order_id', 'orders'],
];

/** Every combination of rows that left joins reach from one row. */
function combinations(data, table, row, from?) {
  let found = [{ [table]: row }];
  for (const [child, column, parent] of LINKS) {
    const next = table === child ? parent : table === parent ? child : undefined;
    if (!next || next === from || !row) continue;
    const link = (one) => one[column] ?? (column === 'region_id' ? 0 : null);
    const matches = data[next].filter((other) =>
      next === parent ? other.id === link(row) : link(other) === row.id,
    );
    const more = matches.flatMap((other) => combinations(data, next, other, table));
    if (more.length > 0)
      found = found.flatMap((left) => more.map((right) => ({ ...left, ...right })));
  }
  return found;
}

/** The way from one table to another, as `u` for each step up and `d` for each step down. */
export function route(from, to, last?) {
  if (from === to) return '';
  for (const [child, , parent] of LINKS) {
    const next = from === child ? parent : from === parent ? child : undefined;
    const rest = next && next !== last ? route(next, to, from) : undefined;
    if (rest !== undefined) return (next === parent ? 'u' : 'd') + rest;
  }
  return undefined;
}

export const cubeOf = (member) => member.split('.')[0];

const COMPUTED = {
  'stores.region_label': ({ regions }) => regions?.name?.toUpperCase(),
  'stores.band': ({ stores }) => (stores.size > 4 ? 'big' : 'tiny'),
  'stores.brand': () => 'acme',
  'stores.safe_size': ({ stores }) => stores.size ?? 5,
  'orders.is_free': ({ orders }) => (orders.fee === null ? null : orders.fee === 0),
  'orders.store_name': ({ stores }) => stores?.name,
  'orders.store_size': ({ stores }) => (stores ? (stores.size ?? 5) : -1),
  'products.tier': ({ products }) => (products.price > 2 ? 'gold' : 'bronze'),
};

/** A row that is not there has no values, however they are defined. */
function read(rows, member) {
  const [table, column] = member.split('.');
  if (!rows[table]) return null;
  return (COMPUTED[member] ? COMPUTED[member](rows) : rows[table][column]) ?? null;
}

const present = (values) => values.filter((value) => value != null);
const sum = (values) => (present(values).length ? present(values).reduce((a, b) => a + b) : null);
export const divide = (above, below) => (above === null || !below ? null : above / below);
const times = (a, b) => (a == null || b == null ? null : a * b);
const column = (group, member) => group[cubeOf(member)].map((rows) => read(rows, member));
const mean = (values) => divide(sum(values), present(values).length);
const revenue = (group) => sum(group.lines.map(({ lines }) => times(lines.qty, lines.price)));
const paid = (group) => column(group, 'orders.status').filter((s) => s && s !== 'void').length;
function quantile(values, fraction) {
  const sorted = present(values).sort((a, b) => a - b);
  const place = (sorted.length - 1) * fraction;
  const [low, high] = [sorted[Math.floor(place)], sorted[Math.ceil(place)]];
  return sorted.length ? low + (high - low) * (place % 1) : null;
}

/** For each measure: the tables that it aggregates, and its value given a group's rows of each. */
export const MEASURES = {
  'stores.count': [['stores'], (g) => g.stores.length],
  'stores.floor_space': [['stores'], (g) => sum(column(g, 'stores.size'))],
  'orders.count': [['orders'], (g) => g.orders.length],
  'orders.fees': [['orders'], (g) => sum(column(g, 'orders.fee'))],
  'orders.avg_fee': [['orders'], (g) => mean(column(g, 'orders.fee'))],
  'orders.buyers': [['orders'], (g) => new Set(present(column(g, 'orders.buyer'))).size],
  'orders.paid': [['orders'], paid],
  'orders.space': [['orders'], (g) => sum(g.orders.map((r) => read(r, 'stores.safe_size')))],
  'orders.assumed_space': [['orders'], (g) => sum(g.orders.map((r) => r.stores?.size ?? 5))],
  'orders.at_sized': [['orders'], (g) => g.orders.filter((r) => r.stores?.size != null).length],
  'orders.paid_rate': [['orders'], (g) => divide(paid(g), g.orders.length)],
  'orders.fee_per_order': [
    ['orders'],
    (g) => divide(sum(column(g, 'orders.fee')), g.orders.length),
  ],
  'orders.order_value': [['orders', 'lines'], (g) => divide(revenue(g) ?? 0, g.orders.length)],
  'lines.revenue': [['lines'], revenue],
  'lines.cost': [['lines'], (g) => sum(g.lines.map((r) => times(r.lines.qty, r.products?.price)))],
  'lines.p90_price': [['lines'], (g) => quantile(column(g, 'lines.price'), 0.9)],
  'lines.net': [
    ['lines', 'refunds'],
    (g) => (revenue(g) ?? 0) - (sum(column(g, 'refunds.amount')) ?? 0),
  ],
  'products.top_price': [['products'], (g) => quantile(column(g, 'products.price'), 1)],
  'refunds.amount': [['refunds'], (g) => sum(column(g, 'refunds.amount'))],
};

const SEGMENTS = {
  'orders.costly': ({ orders }) => orders?.fee === null || orders?.fee > 3,
  'stores.unsized': ({ stores }) => stores?.size === null,
  'lines.bulk': ({ lines }) => lines?.qty > 2,
};

export function passes(value, { operator, values }) {
  if (value === null) return ['is_null', 'not_in', 'not_contains'].includes(operator);
  const has = (method) =>
    values.some((part) => String(value).toLowerCase()[method](String(part).toLowerCase()));
  return {
    in: values.includes(value),
    not_in: !values.includes(value),
    gt: value > values[0],
    gte: value >= values[0],
    lt: value < values[0],
    lte: value <= values[0],
    between: value >= values[0] && value <= values[1],
    contains: has('includes'),
    not_contains: !has('includes'),
    starts_with: has('startsWith'),
    ends_with: has('endsWith'),
    is_null: false,
    not_null: true,
  }[operator];
}

export const day = (text) => DateTime.fromISO(text.slice(0, 10), { zone: 'utc' });

function startOf(time, grain, { weekStart, fiscalYearStart }) {
  const months = { month: 1, quarter: 3, year: 12 }[grain];
  const starts = (date) =>
    months
      ? date.day === 1 && (date.month - fiscalYearStart) % months === 0
      : grain === 'day' || date.weekday === weekStart;
  let date = months ? day(time).startOf('month') : day(time);
  while (!starts(date)) date = date.minus(months ? { months: 1 } : { days: 1 });
  return date.toISODate();
}

export const factsOf = (query) => [
  ...new Set(query.measures.flatMap(({ member }) => MEASURES[member][0])),
];
export const emptyGroup = () => ({ stores: [], orders: [], lines: [], products: [], refunds: [] });

/** Each group's rows of each measured table, every row once, by the JSON of the group's keys. */
export function groupRows(data, query, calendar) {
  const { dimensions, filters = [], segments = [], periods = [] } = query;
  const groups = new Map(dimensions.length === 0 ? [['[]', emptyGroup()]] : []);
  const within = (time, { from, before }) => time && !(time < from) && !(time >= before);
  const kept = (rows) =>
    filters.every(
      (filter) => MEASURES[filter.member] || passes(read(rows, filter.member), filter),
    ) &&
    segments.every((segment) => SEGMENTS[segment](rows)) &&
    periods.every((period) => within(read(rows, period.member), period));
  for (const table of factsOf(query)) {
    for (const row of data[table]) {
      for (const rows of combinations(data, table, row).filter(kept)) {
        const keys = dimensions.map(({ member, grain }) => {
          const value = read(rows, member);
          return grain && value ? startOf(value, grain, calendar) : value;
        });
        const id = JSON.stringify(keys);
        if (!groups.has(id)) groups.set(id, emptyGroup());
        const own = groups.get(id)[table];
        if (!own.some((other) => other[table] === row)) own.push(rows);
      }
    }
  }
  return groups;
}

export const valueOf = (member, group) => MEASURES[member][1](group);
