import { readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { servedOperations } from '../../../kernel-lib/src/session/index.js';
import { jobs } from '../reports/jobs.js';
import { NEEDS_APPROVAL, policies, serveShop, SLOW_SQL, writeShop } from './shop.js';

const untilRunning = async (stream) => {
  const { run } = await stream.until('run');
  await stream.until('step');
  return run;
};

describe('a run', () => {
  it('is streamed by /chat, which names a new thread', async () => {
    const server = await serveShop();
    const { token } = await server.as('carol');
    const body = { question: 'revenue last month' };
    const reply = await server.send('/chat', token, body, { headers: { accept: '*/*' } });
    const text = await reply.text();
    expect(text).toMatch(/^event: run\n[^]*event: step\n[^]*event: answer\ndata: .*31007.*\n\n$/);
    const thread = /"thread":"(.*?)"/.exec(text)[1];
    const followUp = (client) => client.ask('and for the previous year?', thread);
    expect((await followUp(await server.as('alice'))).status).toBe('clarify');
    expect((await followUp(server.withToken(token))).rows).toEqual([[11003]]);
  });

  it("waits for its own user's approval, which counts once", async () => {
    const server = await serveShop();
    const [bob, alice] = [await server.as('bob'), await server.as('alice')];
    expect(await bob.ask(NEEDS_APPROVAL)).toMatchObject({ http: 403, code: 'not-approved' });
    const { until } = await bob.stream('/chat', { question: NEEDS_APPROVAL });
    const { approval } = await until('approval');
    const edit = (sql) => ({ approval, decision: 'edit', sql });
    expect((await alice.post('/chat/resume', edit('SELECT 1'))).http).toBe(404);
    expect((await bob.post('/chat/resume', edit('DROP TABLE orders'))).http).toBe(202);
    const again = await until('approval');
    expect(again.problem).toMatch(/read/i);
    expect((await bob.post('/chat/resume', edit('SELECT 1'))).http).toBe(404);
    await bob.post('/chat/resume', {
      ...edit('SELECT count(*) FROM orders'),
      approval: again.approval,
    });
    expect((await until('answer')).rows).toEqual([[4]]);
  });

  it('does not run approved SQL under a role that is gone', async () => {
    const server = await serveShop();
    const bob = await server.as('bob');
    const { until } = await bob.stream('/chat', { question: NEEDS_APPROVAL });
    const { approval } = await until('approval');
    await server.rewritePolicies(policies({ bob: 'manager' }));
    await bob.post('/chat/resume', { approval, decision: 'run' });
    expect(await until('answer')).toMatchObject({ code: 'not-permitted', rows: [] });
  });

  it('is cancelled by its own user alone, and by a shutdown', async () => {
    const server = await serveShop();
    const [bob, alice] = [await server.as('bob'), await server.as('alice')];
    const first = await bob.stream('/operations/sql', { sql: SLOW_SQL });
    const run = await untilRunning(first);
    expect((await alice.post('/chat/cancel', { run })).http).toBe(404);
    expect((await bob.post('/chat/cancel', { run })).http).toBe(202);
    expect((await first.until('answer')).status).toBe('cancelled');

    const second = await bob.stream('/operations/sql', { sql: SLOW_SQL });
    const waiting = await bob.stream('/chat', { question: NEEDS_APPROVAL });
    await Promise.all([untilRunning(second), waiting.until('approval')]);
    await server.close();
    for (const { until } of [second, waiting])
      expect((await until('answer')).status).toBe('cancelled');
  });

  it.each(['text/event-stream', 'application/json'])(
    'holds one of sixteen places, until its client of %s drops',
    async (accept) => {
      const server = await serveShop();
      const bob = await server.as('bob');
      // The data is opened first, and not while slow queries take every core.
      await bob.post('/operations/sql', { sql: 'SELECT 1' });
      const drop = new AbortController();
      const init = { headers: { accept }, signal: drop.signal };
      const held = Array.from({ length: 16 }, () =>
        server.send('/operations/sql', bob.token, { sql: SLOW_SQL }, init).catch(() => undefined),
      );
      const status = async () => (await bob.post('/operations/privacy', {})).http;
      await expect.poll(status, { timeout: 20_000, interval: 300 }).toBe(429);
      drop.abort();
      await Promise.all(held);
      await expect.poll(status, { timeout: 20_000 }).toBe(200);
      expect((await bob.post('/operations/sql', { sql: 'SELECT 1' })).rows).toEqual([[1]]);
    },
  );
});

describe('a request', () => {
  it('is held to the limits of form, size and rate', async () => {
    const server = await serveShop({ requestsPerMinute: 6 });
    const [alice, bob] = [await server.as('alice'), await server.as('bob')];
    const statuses = [];
    for (const body of [
      ...['{', '[]', { question: 'revenue', thread: '../x' }, { question: 'revenue', as: 'bob' }],
      ...[{ question: 'revenue', rowCap: 1e9 }, { question: 'x'.repeat(21 * 2 ** 20) }, {}],
    ])
      statuses.push((await alice.post('/chat', body)).http);
    expect(statuses).toEqual([400, 400, 400, 400, 400, 413, 429]);
    expect((await bob.ask('revenue last month')).http).toBe(200);
    expect((await server.post('/login', undefined, { user: 'x'.repeat(9000) })).http).toBe(413);
  });

  it("reaches none of the server's files, even an administrator's", async () => {
    const server = await serveShop();
    const alice = await server.as('alice');
    const file = `${server.project}/policies.yaml`;
    for (const [operation, input] of [
      ...[
        ['connect', { sources: [file] }],
        ['load', { files: [file] }],
        ['init', {}],
        ['seed', {}],
        ['eval', { file }],
      ],
      ...[
        ['export', { notebook: [file] }],
        ['import', {}],
        ['model', { name: 'none' }],
      ],
      ...[
        ['report', { out: 'here' }],
        ['analysis', { out: 'here' }],
        ['check', { show: true }],
      ],
      ...[
        ['check', { notebook: 'here.ipynb' }],
        ['sql', { sql: `FROM read_text('${file}')` }],
      ],
    ])
      expect([operation, (await alice.post(`/operations/${operation}`, input)).http]).toEqual([
        operation,
        403,
      ]);
  });

  // A new input that takes a path would be served unless its operation is kept off hosts.
  it('has no other input that speaks of a file', () => {
    const texts = servedOperations().flatMap(({ input }) =>
      Object.entries(input.shape).flatMap(([key, field]) =>
        /file|folder|path|notebook/i.test(`${key} ${field.description}`) ? key : [],
      ),
    );
    // The test above sees `out` and `notebook` refused. The others only mention a file or a notebook.
    const known = ['out', 'notebook', 'fresh', 'asPinned', 'dryRun', 'onlyIn'];
    expect(texts.filter((key) => !known.includes(key))).toEqual([]);
  });

  it('is described by OpenAPI, whose references all lead somewhere', async () => {
    const description = await (await serveShop()).post('/openapi.json');
    const { paths, components } = description;
    expect(Object.keys(paths)).toEqual(
      expect.arrayContaining(['/chat', '/chat/resume', '/report', '/operations/forecast']),
    );
    expect(paths['/operations/load']).toBeUndefined();
    expect(components.schemas.askRequest.required).toEqual(['question']);
    for (const [, pointer] of JSON.stringify(description).matchAll(/"\$ref":"#\/(.*?)"/g))
      expect(description).toHaveProperty(pointer.split('/'));
    const ids = Object.values(paths).map((each) => (each.get ?? each.post).operationId);
    expect(new Set(ids).size).toBe(ids.length);
  });

  it("triggers the report, which comes back whole and goes to the project's recipients alone", async () => {
    const mail = '\nmail: { from: a@example.test, to: team@example.test }\n';
    const users =
      'users:\n  alice: { role: admin, demoPassword: alice-demo }\n  bob: { role: viewer, demoPassword: bob-demo }';
    const project = writeShop({
      ...jobs,
      'askbook.yaml': jobs['askbook.yaml'].replace(/^mail:.*(\n .*)*/m, '') + mail,
      'policies.yaml': `version: 1\nroles:\n  admin: { operations: all, tables: all }\n  viewer: { operations: [query], tables: all }\n${users}`,
    });
    const server = await serveShop({ project });
    const alice = await server.as('alice');
    const report = await alice.post('/report', { mail: true, dryRun: true });
    expect(report).toMatchObject({ http: 200, verdict: expect.stringMatching(/green|amber|red/) });
    expect(report.pages.map(({ name }) => name)).toEqual([
      'action-plan.html',
      'comparison.html',
      'mail.eml',
    ]);
    expect(report.pages[2].text).toContain('To: team@example.test');
    expect(readdirSync(server.folder)).not.toContain('askbook-reports');
    expect((await alice.post('/report', { to: 'me@example.test' })).http).toBe(403);
    expect((await (await server.as('bob')).post('/report', {})).http).toBe(403);
  });
});
