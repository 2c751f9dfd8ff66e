import { boundedReply } from '../bounded-reply.js';
import type { Receipt } from '../ledger.js';
import { isLoopback } from '../loopback.js';
import { dispatcherFor } from '../proxy.js';
import { EndpointFault, faultOf } from './endpoint-fault.js';
import type { Endpoint } from './endpoint.js';

export interface Sending {
  readonly env: NodeJS.ProcessEnv;
  readonly receipt: Receipt;
  readonly signal: AbortSignal;
}

/**
 * The `fetch` that a client library is given. It takes only the address and the body from it, so no
 * telemetry header goes out, and writes the body on the receipt. It follows no redirect.
 */
export function endpointFetch(endpoint: Endpoint, { env, receipt, signal }: Sending) {
  return async (address: string | URL, { body }: { body?: string } = {}): Promise<Response> => {
    const { fetch } = (await import('undici')).default;
    const url = new URL(address);
    const dispatcher = await dispatcherFor(url, env);
    signal.throwIfAborted();
    const staysHere = endpoint.trusted && isLoopback(url);
    if (body !== undefined && !staysHere) receipt.record({ to: url.href, text: body });
    const response = await fetch(url, {
      method: body === undefined ? 'GET' : 'POST',
      headers: {
        'content-type': 'application/json',
        ...(endpoint.key && { authorization: `Bearer ${endpoint.key}` }),
      },
      redirect: 'manual',
      ...{ body, signal, dispatcher },
    }).catch((error: unknown) => {
      signal.throwIfAborted();
      const reason = (error as { cause?: { code?: string } }).cause?.code ?? 'no connection';
      throw new EndpointFault('outage', endpoint, { reason });
    });
    if (response.ok) return boundedReply(url, response);
    throw faultOf(
      endpoint,
      response.status,
      response.headers.get('retry-after'),
      await response.text(),
    );
  };
}
