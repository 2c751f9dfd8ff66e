import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, it, onTestFinished } from 'vitest';
import { bookshop, fenced } from '../../support/bookshop.js';
import { askbook } from '../../support/command-line.js';
import { startGroq } from '../../support/groq-stand-in.js';
import { scratchFolder } from '../../support/scratch-folder.js';
import { startScriptedModel } from '../../support/scripted-model.js';
import { startSearchStandIn } from '../../support/search-stand-in.js';

/** Loaded into each Node process and thread. Writes down every attempt, and lets only loopback by. */
const WATCH = `
import dgram from 'node:dgram';
import dns from 'node:dns';
import { appendFileSync } from 'node:fs';
import { Socket } from 'node:net';

const watch = (owner, method, whereTo) => {
  const original = owner[method];
  owner[method] = function (...args) {
    const where = whereTo(...args.flat());
    if (where) appendFileSync(process.env.SOCKET_LOG, where + '\\n');
    if (where && !where.startsWith('127.0.0.1:')) throw new Error('Not loopback: ' + where);
    return original.apply(this, args);
  };
};
watch(Socket.prototype, 'connect', (to, host) =>
  to.path ? undefined : (to.host ?? host) + ':' + (to.port ?? to),
);
for (const owner of [dns, dns.promises]) watch(owner, 'lookup', (name) => 'dns ' + name);
for (const method of ['send', 'connect']) watch(dgram.Socket.prototype, method, () => 'udp');
`;

it.each([
  ['by default', undefined],
  ['in local mode', 'local'],
])('a full run %s connects to nothing but the local model', async (_, LLM_MODE) => {
  const cwd = scratchFolder({ ...bookshop, 'watch.mjs': WATCH });
  const [elsewhere, search, model] = await Promise.all([
    startGroq(),
    startSearchStandIn(),
    startScriptedModel([
      fenced('SELECT genre, avg(cost) FROM books GROUP BY 1'),
      fenced('SELECT genre, avg(price) FROM books GROUP BY 1'),
      'Prices differ.',
    ]),
  ]);
  onTestFinished(() => model.close());
  const env = {
    ...{ ...elsewhere.env, ...model.env, LLM_MODE, ASKBOOK_MODEL: undefined },
    ...{ LANGSMITH_TRACING: 'true', LANGCHAIN_TRACING_V2: 'true', LANGSMITH_API_KEY: 'key' },
    LANGSMITH_ENDPOINT: elsewhere.url,
    SEARXNG_URL: LLM_MODE && search.url,
    SOCKET_LOG: join(cwd, 'sockets.log'),
    NODE_OPTIONS: `--import ${pathToFileURL(join(cwd, 'watch.mjs'))}`,
  };
  const run = async (...args) =>
    (await askbook([...args, '--db', 'data', '--json'], { cwd, env })).json();
  const answers = [
    await run('init'),
    await run('ask', 'explain the average price by genre', '--generate'),
    await run('ask', 'how do I fix VPN error 809?'),
  ];
  expect(answers).toMatchObject([
    { status: 'answered', sent: [] },
    { text: 'Prices differ.', sent: [] },
    { status: expect.not.stringMatching('answered'), sent: [] },
  ]);
  const reached = readFileSync(env.SOCKET_LOG, 'utf8').trim().split('\n');
  expect([...new Set(reached)]).toEqual([model.env.OLLAMA_HOST]);
});
