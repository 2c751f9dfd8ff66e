import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { redactSecrets } from '../../../kernel-lib/src/protocol/index.js';
import { Server } from '../../../kernel-lib/src/warehouse/trino/server.js';
import { readSettings } from '../../../kernel-lib/src/warehouse/trino/settings.js';

const read = (url, env = {}) => readSettings(url, env, '.');

test('TLS is the default, and no secret is sent without it', () => {
  const env = { TRINO_PASSWORD: 'p' };
  expect(read('trino://ana@db.example.com/Hive/Sales', env)).toMatchObject({
    origin: 'https://db.example.com:443',
    label: 'trino://ana@db.example.com:443/hive/sales',
    authorization: `Basic ${btoa('ana:p')}`,
  });
  const plain = read('trino://ana@db.example.com/hive?ssl=false', { ...env, TRINO_TOKEN: 't' });
  expect([plain.origin, plain.authorization]).toEqual(['http://db.example.com:8080', undefined]);
});

test.each([
  'trino://ana:hunter2@db.example.com',
  'trino://ana:hunter2@db.example.com/hive?ssl=false',
  'trino://ana:hunter2/x@db.example.com/hive',
  'trino://ana:12/hunter2@db.example.com',
  'trino://ana:hunter2%@db.example.com/hive',
  'trino://db.example.com/hive?accessToken=hunter2',
  'trino://db.example.com/hive?password=hunter2',
])('refuses %s, and never shows its secret', (url) => {
  expect(() => read(url)).toThrow(/^(?!.*hunter2).*Trino/s);
  expect(redactSecrets(`Cannot open ${url}`)).not.toContain('hunter2');
});

/** A coordinator that gives these replies in turn: a status, or a page. */
async function standIn(replies) {
  const requests = [];
  const http = createServer((request, response) => {
    requests.push(`${request.method} ${request.url}`);
    const reply = replies.shift();
    if (typeof reply === 'number') response.writeHead(reply, { location: '/elsewhere' }).end();
    else response.end(JSON.stringify(reply));
  }).listen(0, '127.0.0.1');
  await once(http, 'listening');
  const server = new Server(
    read(`trino://ana@127.0.0.1:${http.address().port}/c?ssl=false`),
    'UTC',
  );
  onTestFinished(() => server.close().then(() => void http.close()));
  return { server, requests };
}

test('waits for a busy coordinator, and takes only the path of its links', async () => {
  const other = await standIn([]);
  const elsewhere = await other.server
    .select('')
    .catch(({ message }) => /127[\d.:]+/.exec(message)[0]);
  const { server, requests } = await standIn([
    { id: '1', nextUri: `http://${elsewhere}/v1/next`, data: [[1]] },
    503,
    { id: '1', data: [[2]] },
  ]);
  expect(await server.select('SELECT 1')).toEqual([[1], [2]]);
  expect(requests).toEqual(['POST /v1/statement', 'GET /v1/next', 'GET /v1/next']);
  expect(other.requests).toHaveLength(1);
});

test.each([
  [307, 'status 307'],
  ['<html>', "not Trino's"],
  [{ id: '1' }, 'no read-only transaction'],
])('runs no query after the reply %j', async (reply, cause) => {
  const { server, requests } = await standIn([reply]);
  await expect(server.read({ text: 'SELECT 1', rowCap: 1, timeoutMs: 5000 })).rejects.toThrow(
    cause,
  );
  expect(requests).toHaveLength(1);
});
