import { setTimeout as sleep } from 'node:timers/promises';
import undici from 'undici';
import { AskbookError } from '../../protocol/index.js';
import type { Settings } from './settings.js';

export type Headers = Readonly<Record<string, string | undefined>>;

interface Request {
  readonly method: 'GET' | 'POST' | 'DELETE';
  readonly path: string;
  readonly headers?: Headers;
  readonly body?: string;
  readonly signal: AbortSignal;
}

const CONNECT_TIMEOUT_MS = 15_000;
const BUSY = new Set([429, 502, 503, 504]);
const RETRIES = 5;

/**
 * The database connection, which for Trino is HTTP. It reaches the host in the source's URL and no
 * other: it follows no redirect, and takes only the path from a link in a reply.
 */
export class Coordinator {
  readonly #pool: undici.Pool;
  readonly #settings: Settings;

  constructor(settings: Settings) {
    this.#settings = settings;
    const connect = { ca: settings.rootCertificate, timeout: CONNECT_TIMEOUT_MS };
    this.#pool = new undici.Pool(settings.origin, { connect });
  }

  async send(request: Request) {
    const { user, authorization } = this.#settings;
    const headers = { ...request.headers, 'x-trino-user': user, authorization };
    for (let attempt = 0; ; attempt++) {
      const reply = await this.#pool
        .request({ ...request, headers })
        .then(async (head) => ({ ...head, text: await head.body.text() }))
        .catch((error: unknown) => {
          throw this.#unreachable(error as NodeJS.ErrnoException);
        });
      if (reply.statusCode < 300) return reply;
      if (!BUSY.has(reply.statusCode) || attempt === RETRIES) throw this.#refused(reply.statusCode);
      await sleep(50 * 2 ** attempt, undefined, { signal: request.signal });
    }
  }

  failure(reason: string, remedy: string): AskbookError {
    const cause = `Cannot use ${this.#settings.label}: ${reason}.`;
    return new AskbookError('connection-failed', cause, remedy);
  }

  close(): Promise<void> {
    return this.#pool.destroy();
  }

  /** Only the code is passed on, because an error about a header may quote a token. */
  #unreachable({ code = 'no reply' }: NodeJS.ErrnoException): AskbookError {
    if (/CERT|SIGNATURE/.test(code)) {
      const remedy = "Check the host's name, and give its authority's certificate as sslrootcert.";
      return this.failure(`its certificate is not trusted (${code})`, remedy);
    }
    if (/SSL|EPROTO/.test(code)) {
      return this.failure('it does not speak TLS', 'Check the port, or add ?ssl=false to the URL.');
    }
    if (code === 'UND_ERR_INVALID_ARG') {
      const reason = 'the user, token, catalog or schema holds a character that HTTP cannot carry';
      return this.failure(reason, 'Look for a line break or a letter outside Latin-1.');
    }
    return this.failure(`it does not answer (${code})`, 'Check the host, the port and the server.');
  }

  #refused(status: number): AskbookError {
    if (status !== 401 && status !== 403) {
      const remedy = "Check that the URL is the coordinator's, and that it is running.";
      return this.failure(`it answered with HTTP status ${status}`, remedy);
    }
    return this.failure(
      this.#settings.authorization ? 'it rejected the login' : 'it asks for a login',
      'Check the user, and set TRINO_PASSWORD or TRINO_TOKEN. Neither is sent with ssl=false.',
    );
  }
}
