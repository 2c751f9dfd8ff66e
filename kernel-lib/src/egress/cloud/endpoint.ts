import { AskbookError, webAddress, type Problem } from '../../protocol/index.js';
import { isLoopback } from '../loopback.js';
import type { Mode } from '../mode.js';

/** A model behind an address. The address and the key come only from the user's environment. */
export interface Endpoint {
  readonly service: 'groq' | 'openai' | 'ollama';
  readonly url: URL;
  readonly model: string;
  readonly key?: string;
  /** Declared by the user to be as good as this machine. */
  readonly trusted: boolean;
}

export function serviceName({ service, url }: Endpoint): string {
  return { groq: 'Groq', ollama: 'Ollama', openai: `The endpoint at ${url.host}` }[service];
}

/** A setting's address. The error never repeats it, since it may hold a password. */
export function addressIn(variable: string, setting: string): URL {
  const url = webAddress(setting.trim());
  if (url && !url.search) return url;
  const remedy = 'Write it as https://host/path, with no password or query.';
  throw new AskbookError('usage', `${variable} is not a plain web address.`, remedy);
}

/** Trust is declared in the environment alone: a project may be somebody else's. */
export function isDeclaredTrusted(url: URL, env: NodeJS.ProcessEnv): boolean {
  if (/(^|\.)(groq|ollama)\.com\.?$/.test(url.hostname)) return false;
  const declared = (env.ASKBOOK_TRUSTED_ENDPOINTS ?? '').split(/[\s,]+/).filter(Boolean);
  return declared.some(
    (each) => addressIn('ASKBOOK_TRUSTED_ENDPOINTS', each).origin === url.origin,
  );
}

/** Why the mode forbids this endpoint, if it does. */
export function barredBy(mode: Mode, endpoint: Endpoint): Problem | undefined {
  const { service, model, url, trusted } = endpoint;
  if (mode === 'hybrid' || (trusted && (mode === 'default' || isLoopback(url)))) return undefined;
  const what = `${service}:${model} ${trusted ? 'runs on another machine' : 'is a cloud model'}`;
  return mode === 'local'
    ? {
        code: 'egress-refused',
        cause: `${what}, and the mode is local.`,
        remedy:
          'To allow it, set LLM_MODE=hybrid, and remove any `llmMode: local` from askbook.yaml.',
      }
    : {
        code: 'egress-refused',
        cause: `${what}, and by default nothing leaves this machine.`,
        remedy: 'To allow it, set LLM_MODE=hybrid, or `llmMode: hybrid` in askbook.yaml.',
      };
}
