import { expect, test } from 'vitest';
import { createAnswer, OUTPUT_MIME } from '../../../kernel-lib/src/protocol/index.js';
import { renderAnswer } from '../../../kernel-lib/src/render/index.js';
import { readHistory, writeHistory } from '../../../labextension/src/sidebar/history.js';

const exchange = (question, parts = {}) => ({
  place: 'a.ipynb',
  question,
  output: renderAnswer(createAnswer(parts), { chart: false })[OUTPUT_MIME],
});
const reload = (exchanges) => readHistory(JSON.parse(JSON.stringify(writeHistory(exchanges))));

test('what was written reads back, less any entry that is damaged', () => {
  const exchanges = [exchange('收入?', { text: 'Yes.' }), { place: 'b', note: 'Connected.' }];
  expect(reload(exchanges)).toMatchObject([
    { question: '收入?', output: { answer: { text: 'Yes.' } } },
    exchanges[1],
  ]);
  expect(readHistory({ version: 1, exchanges: [7, null, exchanges[1]] })).toEqual([exchanges[1]]);
  for (const nothing of [undefined, 'text', {}]) expect(readHistory(nothing)).toEqual([]);
});

test("a later release's history is told apart, so that it is not overwritten", () => {
  expect(readHistory({ version: 2, chats: {} })).toBeNull();
});

test('it keeps the newest, by count and by size', () => {
  const many = (count, text) =>
    Array.from({ length: count }, (_, n) => exchange(`q${n}`, { text }));
  expect(
    reload(many(300, ''))
      .map(({ question }) => question)
      .at(0),
  ).toBe('q100');
  const large = writeHistory(many(40, 'x'.repeat(50_000)));
  expect(JSON.stringify(large).length).toBeLessThan(501_000);
  expect(large.exchanges.at(-1).question).toBe('q39');
  const huge = reload([exchange('small'), ...many(1, 'x'.repeat(600_000))]);
  expect(huge.map(({ output }) => output?.kind)).toEqual(['answer', undefined]);
});

test.each([
  exchange('open postgres://ada:hunter2@db/shop'),
  exchange('my Password is hunter2'),
  exchange('users', { sql: "SELECT * FROM users WHERE pwd = 'hunter2'" }),
  { ...exchange('and by day'), replay: { thread: ['password: hunter2'], pins: [], notices: [] } },
])('it stores no password: $question', (secret) => {
  const kept = reload([secret, exchange('how many password resets?')]);
  expect(kept.map(({ question }) => question)).toEqual(['how many password resets?']);
});
