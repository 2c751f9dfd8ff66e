import { expect, test } from 'vitest';
import { redactSecrets } from '../../../kernel-lib/src/protocol/index.js';

test.each([
  ['%connect postgres://ann:SECRET@db:5432/shop now', 'hunter2'],
  ['"postgresql://ann@corp:SECRET@db/shop"', 'a@b/c?d#e:f'],
  ['postgres://ann:SECRET@db/shop', 'two words'],
  ['postgres://ann:SECRET@db/shop', 'a@b two words'],
  ['postgres://ann:SECRET@db/shop', '12/34=x'],
  ['postgres://ann:SECRET@db/shop', '1234'],
  ['postgres://ann:SECRET@db/shop', `it's"`],
  ['postgres:/ann:SECRET@db', 'hunter2'],
  ['postgres://ann:SECRET', 'hunter2'],
  ['mysql://ann:SECRET@db', 'hunter2'],
  ['ann:SECRET@db:5432/shop', 'hunter2'],
  ["'postgres://db/shop?password=SECRET'", 'a&b'],
  ['host=db password=SECRET user=ann', "'two words'"],
  ['https://db.example/shop?accessToken=SECRET', 'hunter2'],
  ['PGPASSWORD=SECRET askbook', 'hunter2'],
])('hides the password in %s, be it %s', (text, secret) => {
  const hidden = text.replace('SECRET', '***');
  expect(redactSecrets(text.replace('SECRET', secret))).toBe(hidden);
  expect(redactSecrets(hidden)).toBe(hidden);
});

test.each([
  'postgres://ann@db:5432/shop',
  'postgres://db:5432/shop, says ann@example.com',
  'postgres://[::1]:5432/shop',
  'Write it as postgres://USER@HOST:PORT/DATABASE, with one host.',
  'http://localhost:8888/lab/@scope/name',
  'mailto:ann@example.com at 10:30@home',
  "SELECT * FROM users WHERE password = 'x'",
  'C:\\data\\ann@corp\\sales.csv',
])('leaves %s alone', (text) => {
  expect(redactSecrets(text)).toBe(text);
});
