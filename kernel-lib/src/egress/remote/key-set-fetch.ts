import { dispatcherFor } from '../proxy.js';

/** The `fetch` for an outside issuer's public keys. It sends nothing, and follows no redirect. */
export function keySetFetch(env: NodeJS.ProcessEnv) {
  return async (address: string, { signal }: { signal: AbortSignal }): Promise<Response> => {
    const { request } = (await import('undici')).default;
    const dispatcher = await dispatcherFor(new URL(address), env);
    try {
      const { statusCode, body } = await request(address, { signal, dispatcher });
      return new Response(await body.text(), { status: statusCode });
    } finally {
      await dispatcher.destroy();
    }
  };
}
