import type { Ollama } from 'ollama/browser';
import { boundedReply, loopbackFetch } from '../../egress/index.js';

/** A client for one call: its own `abort()` does nothing before headers, so `fetch` has the signal. */
export async function ollamaClient(address: URL, signal: AbortSignal): Promise<Ollama> {
  const { Ollama } = await import('ollama/browser');
  const send = loopbackFetch(signal);
  const checked = async (...request: Parameters<typeof send>) => {
    const response = await send(...request);
    // The client would print to standard output about an error that is not JSON.
    if (response.ok || response.headers.get('content-type')?.includes('application/json')) {
      return boundedReply(new URL(request[0]), response);
    }
    throw new Error(`HTTP ${response.status}`);
  };
  return new Ollama({ host: address.href, fetch: checked as typeof globalThis.fetch });
}
