import { tokenize } from '../sql/tokens.js';
import { itemSql, over, withItems } from './calculation.js';
import { neverNull } from './metric.js';
import type { Key, Plan, Sort } from './plan.js';
import { refuse } from './refuse.js';
import type { Lines, Select, Statement } from './select.js';

/** The order asked for, or the default, and then every key, so that ties always fall the same way. */
function sorts(plan: Plan, keys: readonly Key[]): Sort[] {
  const ascending = (by: Key) => ({ by, descending: false });
  const times = keys.filter((key) => key.isTime && plan.dimensions.includes(key)).map(ascending);
  const largest = plan.measures.slice(0, 1).map((by) => ({ by, descending: true }));
  const asked = plan.order.length > 0 ? plan.order : [...times, ...largest];
  if (keys.length === 0 || (plan.listed && asked.length === 0 && !plan.query.limit)) return [];
  const all = [...asked, ...keys.map(ascending)];
  const unique = all.filter((sort, index) => all.findIndex(({ by }) => by === sort.by) === index);
  // Once every key has had its turn, nothing is left to decide.
  return unique.slice(0, unique.findLastIndex(({ by }) => 'expression' in by) + 1);
}

function orderBy(order: readonly Sort[], sqlOf: (sort: Sort) => string, { catalog }: Statement) {
  const terms = order.map((sort) => {
    const nullable = !('metric' in sort.by && neverNull(sort.by.metric));
    const descending = catalog.dialect === 'postgres' && nullable ? ' DESC NULLS LAST' : ' DESC';
    return sqlOf(sort) + (sort.descending ? descending : '');
  });
  return terms.length > 0 ? `ORDER BY ${terms.join(', ')}` : '';
}

/** The last SELECT: the columns that are shown, sorted and cut to the limit. */
export function ranked(
  groups: Select,
  columns: readonly string[],
  plan: Plan,
  statement: Statement,
): Lines {
  const { count, per = [], skip = 0, withTies } = plan.query.limit ?? {};
  if (count !== undefined && !(Number.isSafeInteger(count) && count > 0)) {
    refuse(`A limit cannot be ${String(count)}.`, 'Give a whole number above zero.');
  }
  if (!(Number.isSafeInteger(skip) && skip >= 0))
    refuse(`A limit cannot skip ${String(skip)} rows.`, 'Give a whole number.');
  if (per.length > 0 || skip > 0 || withTies)
    return rankedWithin(per, groups, columns, plan, statement);

  // In ORDER BY, a bare name is a result column before it is one of the table.
  const order = sorts(plan, plan.keys);
  const shown = new Set(columns.map((column) => statement.name(column).toLowerCase()));
  const isShown = ({ by }: Sort) => columns.includes(by.column.name);
  // On Trino, so is a name inside an expression.
  const namesIn = (sql: string) =>
    statement.catalog.dialect === 'trino' ? tokenize(sql).map(({ text }) => text) : [sql];
  const shadowed = order.some(
    (sort) =>
      !isShown(sort) &&
      namesIn(itemSql(groups, sort.by)).some((name) => shown.has(name.toLowerCase())),
  );
  const select = shadowed ? statement.wrap('unsorted', groups) : groups;
  const sqlOf = (sort: Sort) =>
    isShown(sort) ? statement.name(sort.by.column.name) : itemSql(select, sort.by);
  const tail = [orderBy(order, sqlOf, statement), count === undefined ? '' : `LIMIT ${count}`];
  return [...statement.lines(select, columns), ...tail.filter(Boolean)];
}

function rankedWithin(
  per: readonly string[],
  groups: Select,
  columns: readonly string[],
  plan: Plan,
  statement: Statement,
): Lines {
  const missing = per.find((member) => !plan.keys.some(({ column }) => column.member === member));
  if (missing) refuse(`The limit is per ${missing}, which is not grouped by.`, 'Group by it too.');
  const parts = plan.keys.filter(({ column }) => per.includes(column.member));
  const others = plan.keys.filter((key) => !parts.includes(key));
  const { count = 0, skip = 0, withTies } = plan.query.limit ?? {};
  const sorted = withTies ? plan.order : sorts(plan, others);
  const order = orderBy(sorted, ({ by }) => itemSql(groups, by), statement);
  // After two that tie for the highest, the next is the second highest.
  const numbering = withTies ? (skip > 0 ? 'dense_rank' : 'rank') : 'row_number';
  const place = plan.names.claim('place');
  const number = `${numbering}() ${over(
    parts.map((key) => itemSql(groups, key)),
    order,
  )}`;
  const select = statement.wrap('ranked', withItems(groups, [[place, number]]));
  const kept = skip > 0 ? `BETWEEN ${skip + 1} AND ${skip + count}` : `<= ${count}`;
  const where = [[`${statement.name(place)} ${kept}`]];
  const tied = withTies ? others.map(({ column }) => column.name) : [];
  const names = [...parts.map(({ column }) => column.name), place, ...tied].map((name) =>
    statement.name(name),
  );
  return [...statement.lines({ ...select, where }, columns), `ORDER BY ${names.join(', ')}`];
}
