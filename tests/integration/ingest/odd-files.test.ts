import { expect, test } from 'vitest';
import { loaded } from './loading.js';

test('a title with the delimiter in it does not outvote the table', async () => {
  const { names, rows } = await loaded(
    'Account:|Main\n\nFirm|Day|Amount\na;b|2024-01-15|1\nc|2024-01-16|2\n',
  );
  expect([names, rows.length]).toEqual([['Firm', 'Day', 'Amount'], 2]);
});

test.each(['Generated 2024 ', '- ', '1'])(
  'a cell of %j, 50,000 times over, is read',
  async (piece) => {
    const text = `${piece.repeat(50_000)}z`;
    const { rows } = await loaded(`Sales\nname,n\nAl,1\n${text},\nBo,2\n${text},3\n`);
    expect(rows.at(-1)).toEqual([text, 3]);
  },
);

test('a long run of carriage returns is read', async () => {
  const { rows } = await loaded(`name,n\rAl,1\rBo,2${'\r'.repeat(150_000)}`, { lastRow: '3' });
  expect(rows).toHaveLength(2);
});
