import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { hasSearx, startSearx } from '../../support/search-server.js';
import { ERROR_809, openWithSearch } from '../../support/search-stand-in.js';

const page = (topic, url) => ({ topic, url, title: `About ${topic}`, content: `Read ${url}.` });
const PAGES = [
  { topic: '809', ...ERROR_809 },
  page('809', 'https://vendor.example.evil.test/809'),
  page('809', 'https://forum.test/809'),
  page('mtu', 'https://forum.test/mtu'),
  page('mtu? site:vendor.example', 'https://vendor.example/mtu'),
];

describe.skipIf(!hasSearx)('a real searx', () => {
  let searx;
  beforeAll(async () => void (searx = await startSearx(PAGES)));
  afterAll(() => searx?.stop());

  test('answers from trusted pages, with no data, and then from the cache', async () => {
    const { ask } = await openWithSearch(searx.url, { db: [] });
    const answer = await ask('what does VPN error 809 mean?');
    expect(answer).toMatchObject({ status: 'answered', trust: null, model: null, notices: [] });
    expect(answer.links).toEqual([
      { url: ERROR_809.url, title: ERROR_809.title, snippet: ERROR_809.content },
    ]);
    expect(answer.sent).toEqual([
      { to: `SearXNG at ${new URL(searx.url).host}`, text: 'what does VPN error 809 mean?' },
    ]);
    const again = await ask('What does vpn error 809 mean');
    expect(again).toMatchObject({ links: answer.links, sent: [] });
    expect(again.notices.join()).toContain('From the cache');
    expect((await ask('what does VPN error 812 mean?')).code).toBe('no-results');
  });

  test('asks for the trusted sites by name when others fill the page', async () => {
    const { links, sent } = await (await openWithSearch(searx.url)).ask('what is MTU?');
    expect(links.map(({ url }) => url)).toEqual(['https://vendor.example/mtu']);
    expect(sent.map(({ text }) => text)).toEqual([
      'what is MTU?',
      'what is MTU? site:vendor.example',
    ]);
  });

  test('tells a failed engine from an empty result', async () => {
    const { ask } = await openWithSearch(searx.url);
    const partly = await ask('search the web for error 809 outage');
    expect(partly.notices.join()).toMatch(/broken: unexpected crash.*results may be missing/);
    expect((await ask('search the web for an outage')).code).toBe('search-failed');
  });

  test('takes no word of a question for an operator', async () => {
    const { ask } = await openWithSearch(searx.url);
    const answer = await ask('search the web for !!g !broken :fr <1 error 809');
    expect(answer.links).toHaveLength(1);
    expect(answer.sent[0].text).toBe('g broken fr 1 error 809');
  });
});
