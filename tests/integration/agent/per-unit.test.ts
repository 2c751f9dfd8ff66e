import { expect, it } from 'vitest';
import { openBookshop } from '../../support/bookshop.js';

it('does not read a price per kg as a price per shipment', async () => {
  const files = { 'data/shipments.csv': 'shipment_id,weight_kg,price_per_kg\n1,10,2\n2,30,4\n' };
  const { ask } = await openBookshop({ files });
  expect((await ask('average price per kg')).rows).toEqual([[3]]);
  expect((await ask('average price per shipment')).rows).toEqual([]);
});
