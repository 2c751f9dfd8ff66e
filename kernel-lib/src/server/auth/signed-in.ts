import type { MiddlewareHandler } from 'hono';
import type { Principal } from '../../identity/index.js';
import { limitBody, LARGEST_BODY } from '../read-body.js';
import type { AppEnv, RequestContext, Service } from '../service.js';
import { notLoggedIn } from './authority.js';

/** Only the last hop is the proxy's own word; a client can write the others. */
function addressOf(c: RequestContext, { settings }: Service): string {
  const forwarded = settings.behindProxy ? c.req.header('x-forwarded-for') : undefined;
  const last = forwarded?.split(',').at(-1)?.trim().slice(0, 64);
  return last || (c.env.incoming.socket.remoteAddress ?? '');
}

/** What the audit log and the traces are told of a request. */
export function contextOf(c: RequestContext, service: Service) {
  const traceparent = c.req.header('traceparent');
  return { via: 'http', address: addressOf(c, service), traceparent } as const;
}

/** How the audit log names a user. */
export function whoIs({ id, user, role }: Principal) {
  return { user, principal: id, role };
}

/** Audits a request that proved no identity. Past the limit on those, throws a 429. */
export async function turnAway(
  service: Service,
  error: unknown,
  event: { operation: string; address: string; user?: string | undefined },
): Promise<void> {
  const refusal = { ...event, status: 'refused' } as const;
  await service.throttle.stranger(event.address).catch(async (tooMany: unknown) => {
    await service.recordProblem(tooMany, { ...refusal, user: undefined });
    throw tooMany;
  });
  await service.recordProblem(error, refusal);
}

/**
 * Sets `caller` from the bearer token, holds the request to the limits of rate and size, and audits
 * whatever error ends it.
 */
export function signedIn(service: Service): MiddlewareHandler<AppEnv> {
  const limit = limitBody(LARGEST_BODY);
  return async (c, next) => {
    const token = /^Bearer +(\S+)$/i.exec(c.req.header('authorization') ?? '')?.[1];
    try {
      if (token === undefined)
        throw notLoggedIn('The request has no bearer token.', 'Get one from POST /login.');
      c.set('caller', await service.authority.identify(token));
    } catch (error) {
      await turnAway(service, error, { operation: 'token', ...contextOf(c, service) });
      throw error;
    }
    const { principal } = c.var.caller;
    const route = c.req.path.split('/').at(-1) ?? '';
    const operation = route === 'chat' ? 'ask' : route;
    const event = { operation, ...whoIs(principal), ...contextOf(c, service) };
    try {
      await service.throttle.request(principal.id);
      await limit(c, next);
    } catch (error) {
      await service.recordProblem(error, event);
      throw error;
    }
    // The framework has caught what the route threw.
    if (c.error) await service.recordProblem(c.error, event);
  };
}
