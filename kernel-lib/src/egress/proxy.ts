import type { Dispatcher } from 'undici';
import { isLoopback } from './loopback.js';

/** Reaches other hosts through the proxy that the environment names, if it names one. */
export async function proxyAgent(env: NodeJS.ProcessEnv, silenceMs?: number): Promise<Dispatcher> {
  const { EnvHttpProxyAgent } = (await import('undici')).default;
  return new EnvHttpProxyAgent({
    httpProxy: env.http_proxy ?? env.HTTP_PROXY ?? '',
    httpsProxy: env.https_proxy ?? env.HTTPS_PROXY ?? '',
    noProxy: env.no_proxy ?? env.NO_PROXY ?? '',
    headersTimeout: silenceMs,
    bodyTimeout: silenceMs,
  });
}

/** For one address. This machine is never reached through a proxy. */
export async function dispatcherFor(url: URL, env: NodeJS.ProcessEnv, silenceMs?: number) {
  if (!isLoopback(url)) return proxyAgent(env, silenceMs);
  const { Agent } = (await import('undici')).default;
  return new Agent({ headersTimeout: silenceMs, bodyTimeout: silenceMs });
}
