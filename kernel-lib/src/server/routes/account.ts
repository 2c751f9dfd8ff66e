import type { Account } from '../../protocol/index.js';
import { contextOf, signedIn, turnAway, whoIs } from '../auth/signed-in.js';
import { limitBody, readBody } from '../read-body.js';
import type { App, Caller, Service } from '../service.js';
import { loginBody } from './bodies.js';

export function mountAccount(app: App, service: Service): void {
  const { authority, throttle, host } = service;
  const accountOf = async ({ principal, expiresAt }: Caller): Promise<Account> => ({
    user: principal.user,
    role: principal.role,
    expiresAt: new Date(expiresAt * 1000).toISOString(),
    operations: host.operationsOf(principal),
    data: await host.pinsOf(principal),
  });

  app.post('/login', limitBody(8192), async (c) => {
    const { user, password } = await readBody(c, loginBody);
    const event = { operation: 'login', ...contextOf(c, service) };
    const caller = await throttle
      .login(user, event.address, () => authority.logIn(user, password))
      .catch(async (error: unknown) => {
        // People type their password for their name, so an unknown one is not written down.
        const known = (await authority.policies()).users.includes(user) ? user : undefined;
        await turnAway(service, error, { ...event, user: known });
        throw error;
      });
    await service.record({ ...event, ...whoIs(caller.principal), status: 'answered' });
    return c.json({ token: caller.token, ...(await accountOf(caller)) });
  });

  app.get('/me', signedIn(service), async (c) => c.json(await accountOf(c.var.caller)));
  app.get('/model', signedIn(service), async (c) => c.json({ model: await host.model() }));
}
