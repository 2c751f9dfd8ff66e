import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { SearchCache } from '../../../kernel-lib/src/egress/search/search-cache.js';
import { scratchFolder } from '../../support/scratch-folder.js';
import { NEAR_TWINS } from './question-pairs.js';

const links = [{ title: 'A page', url: 'https://vendor.example/', snippet: 'Words.' }];
const open = (options = {}) =>
  new SearchCache({ folder: scratchFolder(), scope: 'one', lifetimeMs: 1000_000, ...options });
const agreesToAll = async () => 0;
afterEach(() => vi.useRealTimers());

test('finds the same words with no embeddings, and a paraphrase only with them', async () => {
  const folder = scratchFolder();
  await open({ folder }).keep('How do I fix a handshake timeout?', links);
  expect(await open({ folder }).find('how can i fix  handshake timeouts')).toMatchObject({ links });
  const paraphrase = 'resolve a handshake timeout';
  expect(await open({ folder }).find(paraphrase)).toBeUndefined();
  expect(await open({ folder, findParaphrase: agreesToAll }).find(paraphrase)).toMatchObject({
    links,
  });
});

test.each(NEAR_TWINS)('keeps "%s" from "%s"', async (...pair) => {
  for (const [kept, asked] of [pair, pair.toReversed()]) {
    const cache = open({ findParaphrase: agreesToAll });
    await cache.keep(kept, links);
    expect(await cache.find(asked)).toBeUndefined();
  }
});

test('forgets after its lifetime, and keeps nothing with none', async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  const cache = open({ lifetimeMs: 60_000 });
  await cache.keep('error 809', links);
  vi.advanceTimersByTime(59_000);
  expect(await cache.find('error 809')).toBeDefined();
  vi.advanceTimersByTime(1000);
  expect(await cache.find('error 809')).toBeUndefined();

  const folder = scratchFolder();
  await open({ folder, lifetimeMs: 0 }).keep('error 809', links);
  expect(readdirSync(folder)).toEqual([]);
});

test('drops the oldest past 300 entries', async () => {
  const entries = Array.from({ length: 300 }, (_, at) => ({
    scope: 'one',
    query: `error ${at}`,
    at: Date.now(),
    links,
  }));
  const cache = open({
    folder: scratchFolder({ 'search-v1.json': JSON.stringify({ version: 1, entries }) }),
  });
  await cache.keep('error 809', links);
  expect(await cache.find('error 298')).toBeDefined();
  expect(await cache.find('error 299')).toBeUndefined();
});

test.each(['', '{"version":1,"entr', '{"version":1,"entries":[7]}', 'null'])(
  'starts afresh from the damaged file %j',
  async (content) => {
    const cache = open({ folder: scratchFolder({ 'search-v1.json': content }) });
    expect(await cache.find('error 809')).toBeUndefined();
    await cache.keep('error 809', links);
    expect(await cache.find('error 809')).toBeDefined();
  },
);

test('stays one whole file when many write at once', async () => {
  const folder = scratchFolder();
  await Promise.all(Array.from({ length: 10 }, (_, at) => open({ folder }).keep(`e ${at}`, links)));
  expect(readdirSync(folder)).toEqual(['search-v1.json']);
  expect(JSON.parse(readFileSync(join(folder, 'search-v1.json'), 'utf8')).version).toBe(1);
});
