import { expect, test } from 'vitest';
import { scratchFolder } from '../../support/scratch-folder.js';
import { openWithSearch, startSearchStandIn } from '../../support/search-stand-in.js';
import { useSharedData } from '../../support/shared-data.js';

const openShared = useSharedData(({ url, ...options }) => openWithSearch(url, options));
const open = (url, options) => openShared({ url, ...options });

const QUESTION = 'what does VPN error 809 mean?';

test.each([
  [(response) => void response.writeHead(403).end(), /HTTP 403.*json under search\.formats/],
  [(response) => void response.writeHead(429).end(), /HTTP 429.*limiter/],
  [(response) => void response.writeHead(500).end('Traceback'), /HTTP 500/],
  [(response) => void response.end('<html>'), /did not answer with search results/],
  [(response) => void response.end('x'.repeat(2_000_001)), /more than 2 MB/],
  [(response) => void response.write('{"results":['), /did not answer in 1 s/],
  [(response) => void response.destroy(), /could not be reached/],
])('fault %# gives its cause, is on the receipt, and is not cached', async (reply, cause) => {
  const server = await startSearchStandIn(reply);
  const { ask } = await open(server.url, { db: [], search: { timeoutSeconds: 1 } });
  const answer = await ask(QUESTION);
  expect(answer).toMatchObject({
    status: 'failed',
    code: 'search-failed',
    sent: [{ text: QUESTION }],
  });
  expect(answer.text).toMatch(cause);
  await ask(QUESTION);
  expect(server.requests).toHaveLength(2);
});

test('follows no redirect', async () => {
  const other = await startSearchStandIn();
  const server = await startSearchStandIn(
    (response) => void response.writeHead(307, { location: other.url }).end(),
  );
  expect((await (await open(server.url)).ask(QUESTION)).text).toContain('redirect');
  expect(other.requests).toEqual([]);
});

test('a cancelled search ends, and is on the receipt', async () => {
  const stop = new AbortController();
  const server = await startSearchStandIn(() => stop.abort());
  const answer = await (await open(server.url)).ask(QUESTION, { signal: stop.signal });
  expect(answer).toMatchObject({ status: 'cancelled', sent: [{ text: QUESTION }] });
});

test("sends the address's password as a header, and shows it nowhere", async () => {
  const server = await startSearchStandIn((response) => void response.writeHead(401).end());
  const { ask } = await open(`${server.url.replace('//', '//me:p%40ss-word@')}/searx/`);
  expect(JSON.stringify(await ask(QUESTION))).not.toContain('ss-word');
  expect(server.requests).toMatchObject([
    {
      method: 'POST',
      url: '/searx/search',
      headers: { authorization: `Basic ${btoa('me:p@ss-word')}` },
    },
  ]);
});

test('answers even when the cache cannot be written', async () => {
  const env = { ASKBOOK_CACHE: `${scratchFolder({ file: '' })}/file` };
  const answer = await (await open((await startSearchStandIn()).url, { env })).ask(QUESTION);
  expect(answer.links).toHaveLength(1);
  expect(answer.notices.join()).toContain('could not be cached');
});

test('shares the cache only for one server and one set of domains', async () => {
  const [server, other] = [await startSearchStandIn(), await startSearchStandIn()];
  const env = { ASKBOOK_CACHE: scratchFolder() };
  const sends = async ({ url }, ...trustedDomains) =>
    (await (await open(url, { env, db: [], search: { trustedDomains } })).ask(QUESTION)).sent
      .length;
  expect(await sends(server, 'vendor.example', 'b.example')).toBe(1);
  expect(await sends(server, 'b.example', 'vendor.example')).toBe(0);
  expect(await sends(server, 'vendor.example')).toBe(1);
  expect(await sends(other, 'vendor.example')).toBe(1);
});

test.each([
  ['localhost:8080', {}, /SEARXNG_URL is not an http/],
  [undefined, { url: 'file:///x' }, /askbook\.yaml.*expected an address/s],
  [undefined, { trustedDomains: ['vendor.example/team'] }, /askbook\.yaml.*with no path/s],
])('names the bad setting %s %j', async (url, search, cause) => {
  expect((await (await open(url, { search })).ask(QUESTION)).text).toMatch(cause);
});
