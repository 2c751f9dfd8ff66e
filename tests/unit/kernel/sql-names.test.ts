import { expect, test } from 'vitest';
import { completeName } from '../../../kernel-lib/src/kernel/completion/sql-names.js';

const names = [
  { table: 'orders', columns: ['id', 'total'] },
  { table: 'sales."Big Deals"', columns: ['"Deal Id"', 'tier'] },
];

test.each([
  ['select t| from orders', ['total']],
  ['select t|', ['total', 'tier']],
  ['select d.| from orders o join sales."Big Deals" d on true', ['"Deal Id"', 'tier']],
  ['select "id", o.t| from orders o, sales."Big Deals" d', ['total']],
  ['select o.| from public.orders o', ['id', 'total']],
  ['select orders.i|', ['id']],
  ['select * from |', ['orders', 'sales."Big Deals"']],
  ['select * from big|', ['sales."Big Deals"']],
  ['select * from sales.|', ['"Big Deals"']],
  ['select x.| from orders', []],
])('%s', (marked, matches) => {
  expect(completeName(names, marked.replace('|', ''), marked.indexOf('|')).matches).toEqual(
    matches,
  );
});
