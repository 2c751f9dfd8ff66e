import { isCountName, isMeasureName, splitName, type Chart } from '../../protocol/index.js';
import { buildChart } from './build-chart.js';
import {
  distinctCount,
  inTimeOrder,
  isSorted,
  isTemporal,
  readFields,
  type Field,
} from './fields.js';
import { joinCalendar, joinLabels } from './join-fields.js';
import { MOST_BARS, MOST_MEASURES, MOST_SERIES, type Plan } from './plan.js';
import { queryShape, type Result } from './query-shape.js';
import { wholeOf } from './whole.js';

const MOST_COLUMNS = 7;
const ASKS_SPREAD = /\b(distribut\w+|histogram|spread)\b|分布/i;
const ASKS_RELATION = /\b(correlat\w+|relat(ion\w*|ed?)|scatter|against)\b/i;

/** The chart that suits a result, if one does. Given an answer, it also heeds the SQL's order. */
export function chooseChart(table: Result, question = ''): Chart | undefined {
  const drawn = table.columns.filter(({ role }) => role !== 'change');
  if (table.rows.length < 2 || drawn.length > MOST_COLUMNS) return undefined;
  const fields = readFields(table);
  const plan = choosePlan(fields, table, question);
  return plan && buildChart(plan, table, fields);
}

export function choosePlan(
  all: readonly Field[],
  table: Result,
  question: string,
): Plan | undefined {
  const rows = table.rows.length;
  // Two periods are drawn side by side, and the change between them is left to the table.
  const fields = joinCalendar(all.filter(({ column }) => column.role !== 'change'));
  const measures = fields.filter(({ role }) => role === 'measure');
  const keys = fields.filter(
    (field) => !/measure|other/.test(field.role) && distinctCount(field) > 1,
  );
  const [first] = measures;
  if (!first || measures.length > MOST_MEASURES || keys.length > 3) return undefined;

  const named = keys.filter(({ role }) => role !== 'id');
  const summary = measures.some(({ column }) => column.format ?? isMeasureName(column.name));
  if (ASKS_SPREAD.test(question) && measures.length === 1 && !summary && rows > MOST_BARS) {
    if (!named.some(isTemporal)) return { kind: 'histogram', x: first, y: [] };
  }
  const ranked = measures.some(isSorted);
  if (named.length === 0) {
    // Ids with their amounts are a ranking if sorted or summed, and else just rows.
    const ranking = keys.length === 1 && (ranked || (summary && measures.length === 1));
    if (!ranking)
      return keys.length > 0 && rows <= MOST_BARS ? undefined : numbersAlone(measures, rows);
  }
  if (named.length < keys.length && fields.length > 3 && !ranked) return undefined;

  const [x, color, ...rest] = essentialKeys(named.length > 0 ? named : keys);
  if (!x || rest.length > 0) return undefined;
  const unique = (color ? distinctCount(x, color) : distinctCount(x)) === rows;
  if (isTemporal(x)) {
    // The five worst days are a ranking, not a stretch of time.
    const top = !color && ranked && queryShape(table).partial && !inTimeOrder(x);
    if (top && rows <= MOST_BARS) return { kind: 'bar', x, y: measures };
    if (!unique) return undefined;
    if (color && distinctCount(color) * 2 > rows)
      return { kind: 'bar', x: joinLabels(color, x), y: measures };
    return { kind: 'line', x, y: measures, color };
  }
  const [, second] = measures;
  const paired = second && second.column.role !== 'previous' && measures.length === 2;
  if (paired && !color && rows >= 5) {
    const scatter = { kind: 'scatter', x: first, y: [second] } as const;
    if (!unique && !(ranked && rows <= MOST_BARS)) {
      return distinctCount(x) <= MOST_SERIES ? { ...scatter, color: x } : { ...scatter, label: x };
    }
    if (ASKS_RELATION.test(question) || (rows > MOST_BARS && !ranked))
      return { ...scatter, label: x };
  }
  if (!unique && !(ranked && rows <= MOST_BARS)) return undefined;
  if (color) {
    const grid = unique && distinctCount(color) <= MOST_SERIES && distinctCount(x) < rows;
    if (grid && !(ranked && queryShape(table).partial))
      return { kind: 'bar', x, y: measures, color };
    return ranked || summary ? { kind: 'bar', x: joinLabels(x, color), y: measures } : undefined;
  }
  // A first name or a route's start may be unique here, and still be only half of the label.
  const [head, tail] = named.filter(({ role }) => role === 'label');
  const label = head && tail ? joinLabels(head, tail) : x;
  const whole = unique && rows <= MOST_SERIES && wholeOf(measures, table, question);
  return whole ? { kind: 'pie', x: label, y: [whole] } : { kind: 'bar', x: label, y: measures };
}

/** Time first, then the most varied; without those that another settles, as a code does a name. */
function essentialKeys(keys: readonly Field[]): Field[] {
  const counts = new Map(keys.map((key) => [key, distinctCount(key)]));
  const size = (key: Field) => counts.get(key) ?? 0;
  const kept: Field[] = [];
  for (const key of keys.toSorted((a, b) => size(b) - size(a))) {
    if (!kept.some((other) => distinctCount(other, key) === size(other))) kept.push(key);
  }
  return kept.sort((a, b) => Number(isTemporal(b)) - Number(isTemporal(a)));
}

function numbersAlone(measures: readonly Field[], rows: number): Plan | undefined {
  const [x, ...y] = measures;
  if (!x) return undefined;
  if (y.length === 0)
    return rows >= 12 && distinctCount(x) > 1 ? { kind: 'histogram', x, y } : undefined;
  const count = y.find(({ column }) => isCountName(column.name));
  const binned = splitName(x.column.name).some((word) => /^(bin|bucket|band|floor)$/.test(word));
  if (distinctCount(x) === rows && (binned || !isMeasureName(x.column.name))) {
    if (binned && y.length <= 2) return { kind: 'histogram', x, y: [count ?? y.at(-1) ?? x] };
    if (count && y.length === 1) return { kind: 'histogram', x, y };
    const summed = y.every(({ column }) => isMeasureName(column.name));
    if (summed && rows <= MOST_BARS && x.cells.every(Number.isInteger))
      return { kind: 'bar', x, y };
  }
  return y.length === 1 && rows >= 5 ? { kind: 'scatter', x, y } : undefined;
}
