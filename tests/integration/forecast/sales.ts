import { onTestFinished } from 'vitest';
import { ownData } from '../../support/shared-data.js';

/** A Wednesday. */
const TODAY = '2026-03-18';

export function daysFrom(first, last) {
  const count = (Date.parse(last) - Date.parse(first)) / 864e5 + 1;
  const at = (index) => new Date(Date.parse(first) + index * 864e5).toISOString().slice(0, 10);
  return Array.from({ length: count }, (_, index) => at(index));
}

export const weekday = (day) => new Date(day).getUTCDay();

/** 10 a day in the West and 20 in the East, so that every forecast can be worked out by eye. */
export const steadyRows = (first = '2024-01-03', last = TODAY) =>
  daysFrom(first, last).flatMap((day) => [`${day},West,10`, `${day},East,20`]);

export const MODEL = `cubes:
  - name: orders
    sql_table: orders
    measures:
      - { name: revenue, type: sum, sql: amount }
      - { name: order_count, title: Orders, type: count }
      - { name: basket, type: avg, sql: amount }
      - { name: hit_rate, type: avg, sql: amount / 100.0, format: percent }
    dimensions:
      - { name: order_date, type: time, sql: day }
      - { name: region, type: string, sql: region }
`;

export const project = (rows = steadyRows(), settings = '') => ({
  'askbook.yaml': `db: orders.csv\ntimeZone: UTC\n${settings}`,
  'orders.csv': `day,region,amount\n${rows.join('\n')}\n`,
  'model/orders.yaml': MODEL,
});

export function openOn(data, options = {}) {
  const session = data.open({ today: TODAY, model: 'none', ...options });
  onTestFinished(() => session.close());
  return {
    ask: (question, input = {}) => session.run('ask', { question, ...input }),
    forecast: (question, input = {}) => session.run('forecast', { question, ...input }),
  };
}

export const open = (files = project(), options = {}) => openOn(ownData(files), options);

/** Each row's group and period, and its forecast to the nearest whole number. */
export const points = ({ rows }) =>
  rows.map((row) => [...row.slice(0, -3), Math.round(row.at(-3))].join(' '));
