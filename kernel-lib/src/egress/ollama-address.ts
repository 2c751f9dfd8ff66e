import { webAddress, type Problem } from '../protocol/index.js';
import { isLoopback } from './loopback.js';

/** A server that listens on every address is reached through loopback. */
const EVERY_ADDRESS = new Map([
  ['0.0.0.0', '127.0.0.1'],
  ['[::]', '[::1]'],
]);

function parseOllamaHost(setting: string): URL | undefined {
  if (setting.includes('://')) return webAddress(setting);
  const [authority = '', ...path] = setting.split('/');
  const host = authority.replace(/^::1?$/, '[$&]').replace(/^(?=:|$)/, '127.0.0.1');
  return webAddress(`http://${/:\d+$/.test(host) ? host : `${host}:11434`}/${path.join('/')}`);
}

/** Where Ollama is, from OLLAMA_HOST in any of the forms that Ollama takes, or why it is not used. */
export function ollamaLocation(env: NodeJS.ProcessEnv): URL | Problem {
  const url = parseOllamaHost((env.OLLAMA_HOST ?? '').trim().replace(/^["']|["']$/g, ''));
  const remedy = 'Unset it, or point it at this machine, as in 127.0.0.1:11434.';
  if (!url) return { code: 'usage', cause: 'OLLAMA_HOST is not a plain host and port.', remedy };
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
