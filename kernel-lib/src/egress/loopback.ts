import { AskbookError } from '../protocol/index.js';

// URL has already put every other spelling of an address into one of these forms.
export const isLoopback = ({ hostname }: URL): boolean =>
  /^(?:localhost|\[::1\]|127(?:\.\d+){3})$/.test(hostname);

/** A `fetch` for model clients. It reaches only this machine, and ends when `signal` does. */
export function loopbackFetch(signal: AbortSignal) {
  return async (
    address: string | URL,
    { method, body }: { method?: string; body?: string } = {},
  ): Promise<Response> => {
    const url = new URL(address);
    if (!isLoopback(url)) {
      const cause = `${url.hostname} is not this machine.`;
      throw new AskbookError('egress-refused', cause, 'Use a model that runs on this machine.');
    }
    const { Agent, fetch } = (await import('undici')).default;
    // An agent of our own uses no proxy, and waits past five minutes for a slow CPU's first token.
    const dispatcher = new Agent({ headersTimeout: 0, bodyTimeout: 0, pipelining: 0 });
    const headers = { 'content-type': 'application/json' };
    const options = { method, body, headers, signal, dispatcher, redirect: 'error' } as const;
    return fetch(url, options);
  };
}
