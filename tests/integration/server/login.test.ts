import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { decodeJwt, exportJWK, generateKeyPair, SignJWT, UnsecuredJWT } from 'jose';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { hashPassword } from '../../../kernel-lib/src/identity/index.js';
import { readSettings } from '../../../kernel-lib/src/server/settings.js';
import { policies, SECRET, serveShop, writeShop } from './shop.js';

describe('the settings', () => {
  const read = (options, env = { ASKBOOK_JWT_SECRET: SECRET }) =>
    readSettings({ ...options, session: { env } });
  const url = 'https://askbook.example';

  it('are loopback by default, with no secret of their own', () => {
    expect(read({}).host).toBe('127.0.0.1');
    expect(() => read({}, {})).toThrow('no default');
    expect(() => read({ demo: true }, { ASKBOOK_JWT_SECRET: 'short' })).toThrow('32 characters');
    expect(read({ demo: true }, {}).secret).not.toBe(read({ demo: true }, {}).secret);
    expect(read({ host: '0.0.0.0', behindProxy: true, url }).url.href).toBe(`${url}/`);
  });

  it.each([
    [{ demo: true, host: '0.0.0.0' }, 'this machine alone'],
    [{ demo: true, host: '::' }, 'this machine alone'],
    [{ demo: true, behindProxy: true, url }, 'this machine alone'],
    [{ host: '0.0.0.0', url }, 'plain text'],
    [{ host: '0.0.0.0', behindProxy: true }, '--url'],
    [{ behindProxy: true, url: 'http://askbook.example' }, 'https://'],
    [{ tlsCert: 'a.pem' }, 'go together'],
    [{ issuer: url }, 'go together'],
    [{ issuer: url, audience: 'a', jwks: 'http://issuer.example/keys' }, 'https://'],
    [{ port: NaN }, 'port'],
  ])('refuse %j', (options, cause) => expect(() => read(options)).toThrow(cause));
});

describe('a login', () => {
  it('takes a hashed password, and neither a demo password nor a demo token', async () => {
    const more = `  hal: { role: admin, passwordHash: '${await hashPassword('long enough')}' }`;
    const project = writeShop({ 'policies.yaml': policies({ more }) });
    const [real, demo] = [await serveShop({ project, demo: false }), await serveShop({ project })];
    const token = await real.logIn('hal', 'long enough');
    expect(await real.post('/me', token)).toMatchObject({ http: 200, user: 'hal', role: 'admin' });
    await expect(real.logIn('alice')).rejects.toThrow('name or the password is wrong');
    await expect(real.logIn('nobody')).rejects.toThrow('name or the password is wrong');
    expect((await real.post('/me', await demo.logIn('alice'))).http).toBe(401);
  });

  it('is throttled after five failures, also when they come at once, and for that user alone', async () => {
    const server = await serveShop();
    const attempt = (password) => server.send('/login', undefined, { user: 'bob', password });
    for (let count = 0; count < 7; count++) await server.logIn('bob');
    const replies = await Promise.all(Array.from({ length: 8 }, () => attempt('wrong')));
    expect(
      replies
        .map(({ status }) => status)
        .sort()
        .join(),
    ).toBe('401,401,401,401,401,429,429,429');
    const right = await attempt('bob-demo');
    expect([right.status, Number(right.headers.get('retry-after')) > 60]).toEqual([429, true]);
    await server.logIn('carol');
  });

  it('is audited, as are a failed one, a bad token and a refusal, without their secrets', async () => {
    const server = await serveShop();
    await server.post('/login', undefined, { user: 'carol', password: 'mistyped' });
    await server.post('/login', undefined, { user: 'carol-demo', password: 'carol' });
    await server.post('/me', 'not-a-token');
    await (await server.as('carol')).post('/operations/sql', { sql: 'SELECT 1' });
    const { columns, rows } = await (
      await server.as('alice')
    ).post('/operations/audit', { full: true });
    const at = ['operation', 'user', 'status'].map((key) =>
      columns.findIndex(({ name }) => name === key),
    );
    expect(rows.map((row) => at.map((index) => row[index] || '-').join(' ')).slice(0, 6)).toEqual([
      ...['login alice answered', 'sql carol refused', 'login carol answered'],
      ...['token - refused', 'login - refused', 'login carol refused'],
    ]);
    expect(rows.slice(0, 6).every((row) => row.includes('127.0.0.1'))).toBe(true);
    expect(JSON.stringify(rows)).not.toMatch(/mistyped|-demo|not-a-token/);
  });

  it("ends when its user's password changes", async () => {
    const server = await serveShop();
    const [bob, carol] = [await server.as('bob'), await server.as('carol')];
    await server.rewritePolicies(policies().replace('bob-demo', 'another'));
    expect([(await bob.post('/me')).http, (await carol.post('/me')).http]).toEqual([401, 200]);
    expect((await server.post('/me', await server.logIn('bob', 'another'))).http).toBe(200);
  });

  it('expires, and cannot be made without the secret', async () => {
    const server = await serveShop({ tokenMinutes: 1 });
    const claims = { ...decodeJwt(await server.logIn('alice')), exp: Date.now() };
    const signed = (payload, secret) =>
      new SignJWT(payload).setProtectedHeader({ alg: 'HS256' }).sign(Buffer.from(secret));
    const status = async (token) => (await server.post('/me', await token)).http;
    expect(await status(signed(claims, SECRET))).toBe(200);
    for (const token of [
      ...[undefined, 'nonsense', new UnsecuredJWT(claims).encode()],
      ...[signed(claims, `not ${SECRET}`), signed({ ...claims, exp: undefined }, SECRET)],
    ])
      expect(await status(token)).toBe(401);
    const token = await server.logIn('alice');
    vi.setSystemTime(Date.now() + 62_000);
    onTestFinished(() => void vi.useRealTimers());
    expect(await server.post('/me', token)).toMatchObject({
      http: 401,
      text: expect.stringContaining('expired'),
    });
  });

  it("takes an outside issuer's token, for this audience and by its keys alone", async () => {
    const [own, other] = [await generateKeyPair('ES256'), await generateKeyPair('ES256')];
    const keys = JSON.stringify({ keys: [await exportJWK(own.publicKey)] });
    const issuer = createServer((_, response) => response.end(keys)).listen(0, '127.0.0.1');
    await once(issuer, 'listening');
    onTestFinished(() => issuer.close());
    const more = 'claims: { user: sub, role: roles, attributes: { region: area } }';
    const server = await serveShop({
      project: writeShop({ 'policies.yaml': policies({ more }) }),
      ...{ demo: false, env: { ASKBOOK_JWT_SECRET: '' }, issuer: 'company', audience: 'books' },
      jwks: `http://127.0.0.1:${issuer.address().port}/keys`,
    });
    const ask = async (changes, key = own.privateKey) => {
      const claims = { iss: 'company', aud: 'books', sub: 'zoe', roles: ['manager'], area: 'West' };
      const token = new SignJWT({ ...claims, exp: Date.now() / 1000 + 60, ...changes });
      const signed = await token.setProtectedHeader({ alg: 'ES256' }).sign(key);
      return server.withToken(signed).ask('revenue last month');
    };
    expect((await ask({})).rows).toEqual([[52009]]);
    for (const changes of [{ aud: 'other' }, { iss: 'other' }, { exp: 1 }])
      expect((await ask(changes)).http).toBe(401);
    expect((await ask({}, other.privateKey)).http).toBe(401);
    expect((await ask({ roles: ['guest'] })).http).toBe(403);
    await expect(server.logIn('alice')).rejects.toThrow('takes no passwords');
  });

  it('is refused to a page of another origin, or under another name', async () => {
    const { url } = await serveShop();
    const status = async (path, headers) => {
      const [response] = await once(request(url + path, { headers }).end(), 'response');
      return response.resume().statusCode;
    };
    expect(await status('/openapi.json', { origin: url })).toBe(200);
    expect(await status('/openapi.json', { origin: 'https://page.example' })).toBe(403);
    expect(await status('/openapi.json', { origin: 'null' })).toBe(403);
    expect(await status('/openapi.json', { host: 'page.example' })).toBe(403);
    expect(await status('/healthz', { host: 'pod.example' })).toBe(200);
  });

  it('follows policies.yaml: a new region, a removed user, and an error', async () => {
    const server = await serveShop();
    const carol = await server.as('carol');
    expect((await carol.ask('revenue last month', 'a')).rows).toEqual([[31007]]);
    await server.rewritePolicies(policies({ region: 'West' }));
    expect((await carol.ask('and for the previous year?', 'a')).status).toBe('clarify');
    expect((await carol.ask('revenue last month', 'a')).rows).toEqual([[52009]]);
    await server.rewritePolicies(policies().replace(/.*carol.*/, ''));
    expect((await carol.ask('revenue last month', 'a')).http).toBe(403);
    await server.rewritePolicies('roles: [');
    const broken = await carol.ask('revenue last month', 'a');
    expect([broken.http, (await server.post('/healthz')).http]).toEqual([503, 503]);
    expect(broken.text).not.toContain(server.project);
  });
});
