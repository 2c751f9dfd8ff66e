import { expect, test } from 'vitest';
import { magicSpans } from '../../../labextension/src/notebook/magic-spans.js';
import { readSource } from '../../../labextension/src/sidebar/connect-form.js';

const spansOf = (cell) =>
  magicSpans(cell).map(({ from, to, kind }) => [kind, cell.slice(from, to)]);

test('a question is plain to the end of its line, and TypeScript is left alone', () => {
  expect(
    spansOf("top = %ask --row-cap 5 --fresh what's new in 'May'?\nconst a = b\n  % c;"),
  ).toEqual([
    ['magic', '%ask'],
    ['option', ' --row-cap 5 --fresh'],
    ['plain', " what's new in 'May'?"],
  ]);
});

test('%%sql colours the rest of the cell, magics in it included', () => {
  const spans = spansOf('%%sql --into t\nSELECT 7\n%ask -- why').filter(
    ([kind]) => kind !== 'plain',
  );
  expect(spans).toEqual([
    ['magic', '%%sql'],
    ['option', ' --into t'],
    ['keyword', 'SELECT'],
    ['number', '7'],
    ['comment', '-- why'],
  ]);
});

test.each([
  'postgres://ada:hunter2@db/shop',
  'postgres://ada:hun@ter2@db/shop',
  'postgres://ada:12/hunter2@db/shop',
  'postgres://ada:hunter2#x@db/shop',
  'postgresql://db/shop?user=ada&password=hunter2',
  'postgres://db/shop?password=a&hunter2',
  'host=db password=hunter2',
])('the password of %s goes to the kernel alone', (typed) => {
  const { secret, plain = '' } = readSource(typed, '');
  expect([secret, plain.includes('ter2')]).toEqual([typed, false]);
});

test('a password typed apart is escaped, and a path is left as it is', () => {
  const { secret, plain } = readSource('postgres://ada@db/shop?sslmode=require', '50% a/b@c');
  expect(decodeURIComponent(new URL(secret).password)).toBe('50% a/b@c');
  expect(plain).toBe('postgres://ada@db/shop?sslmode=require');
  expect(readSource(' my data/a.csv ', '')).toEqual({
    secret: 'my data/a.csv',
    plain: 'my data/a.csv',
  });
});
