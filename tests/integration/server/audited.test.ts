import { once } from 'node:events';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { scratchFolder } from '../../support/scratch-folder.js';
import { serveShop, writeShop } from './shop.js';

function recordsOf(server) {
  const folder = join(server.folder, 'audit');
  return readdirSync(folder)
    .flatMap((file) => readFileSync(join(folder, file), 'utf8').split('\n').filter(Boolean))
    .map((line) => JSON.parse(line))
    .filter(({ operation }) => !/serve|login/.test(operation));
}

const logOf = (server) =>
  recordsOf(server).map(({ user, operation, status, code = '' }) =>
    `${user} ${operation} ${status} ${code}`.trim(),
  );

it('audits what reaches no session, and a flood of requests once', async () => {
  const threads = join(scratchFolder(), 'threads');
  const server = await serveShop({ requestsPerMinute: 5, env: { ASKBOOK_MEMORY: threads } });
  const bob = await server.as('bob');
  await bob.post('/names', { thread: 'one' });
  await bob.post('/operations/sql', 'not JSON');
  await bob.post('/chat/cancel', { run: crypto.randomUUID() });
  rmSync(threads, { recursive: true, force: true });
  writeFileSync(threads, '');
  await bob.ask('revenue', 'one');
  await (await bob.stream('/chat', { question: 'revenue' })).until('answer');
  for (let count = 0; count < 3; count++) expect((await bob.ask('revenue')).http).toBe(429);
  expect(logOf(server)).toEqual([
    ...['bob names answered', 'bob sql failed usage', 'bob cancel refused usage'],
    ...Array(2).fill('bob ask failed connection-failed'),
    'bob ask refused busy',
  ]);
  expect(recordsOf(server).map(({ principal }) => principal)).toEqual(Array(6).fill('user:bob'));
}, 120_000);

it('records a mail before it calls the mail server', async () => {
  let atCall;
  const smtp = createServer((socket) => {
    atCall ??= logOf(server);
    socket.end('554 No\r\n');
  }).listen(0, '127.0.0.1');
  await once(smtp, 'listening');
  onTestFinished(() => void smtp.close());
  const project = writeShop({
    'askbook.yaml': 'db: orders.csv\nmail: { from: a@example.test, to: team@example.test }\n',
    'checks.yaml': 'checks: [{ name: once, kind: duplicates, table: orders, column: id }]\n',
  });
  const env = { SMTP_URL: `smtp://127.0.0.1:${smtp.address().port}` };
  const server = await serveShop({ project, env });
  await (await server.as('alice')).post('/report', { mail: true, when: 'always' });
  expect(atCall).toEqual(['alice mail started']);
}, 120_000);
