import { AskbookError, type Problem } from '../protocol/index.js';

/** A server that listens on every address is reached through loopback. */
const EVERY_ADDRESS = new Map([
  ['0.0.0.0', '127.0.0.1'],
  ['[::]', '[::1]'],
]);

// URL has already put every other spelling of an address into one of these forms.
export const isLoopback = ({ hostname }: URL): boolean =>
  /^(?:localhost|\[::1\]|127(?:\.\d+){3})$/.test(hostname);

function parseOllamaHost(setting: string): URL | null {
  if (setting.includes('://')) return URL.parse(setting);
  const [authority = '', ...path] = setting.split('/');
  const host = authority.replace(/^::1?$/, '[$&]').replace(/^(?=:|$)/, '127.0.0.1');
  return URL.parse(`http://${/:\d+$/.test(host) ? host : `${host}:11434`}/${path.join('/')}`);
}

/** Where Ollama is, from OLLAMA_HOST in any of the forms that Ollama takes, or why it is not used. */
export function ollamaLocation(env: NodeJS.ProcessEnv): URL | Problem {
  const url = parseOllamaHost((env.OLLAMA_HOST ?? '').trim().replace(/^["']|["']$/g, ''));
  const remedy = 'Unset it, or point it at this machine, as in 127.0.0.1:11434.';
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    return { code: 'usage', cause: 'OLLAMA_HOST is not a plain host and port.', remedy };
  }
  url.hostname = EVERY_ADDRESS.get(url.hostname) ?? url.hostname;
  return url;
}

/** As `ollamaLocation`, for an Ollama whose models may be local ones. */
export function ollamaAddress(env: NodeJS.ProcessEnv): URL | Problem {
  const url = ollamaLocation(env);
  if (!(url instanceof URL) || isLoopback(url)) return url;
  return {
    code: 'egress-refused',
    cause: `OLLAMA_HOST names ${url.hostname}, which is not a loopback address of this machine.`,
    remedy:
      'To use it as a cloud model, set LLM_MODE=hybrid and name one with --model ollama:NAME.',
  };
}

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
