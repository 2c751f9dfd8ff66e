import type { Dispatcher } from 'undici';
import { AskbookError, type ServerEvents } from '../../protocol/index.js';
import { dispatcherFor } from '../proxy.js';

/** A live server sends a heartbeat four times as often. */
const SILENCE_MS = 60_000;

export type ServerEvent = {
  [Name in keyof ServerEvents]: { event: Name; data: ServerEvents[Name] };
}[keyof ServerEvents];

export interface ServerRequest {
  readonly token?: string | undefined;
  readonly body?: object | undefined;
  readonly streams?: boolean;
  readonly signal?: AbortSignal | undefined;
}

export interface ServerReply {
  readonly status: number;
  readonly retryAfterSeconds: number | undefined;
  /** Undefined for a stream, and for a body that is not JSON. */
  readonly json: unknown;
  readonly events: AsyncIterable<ServerEvent> | undefined;
}

/** Reaches one Askbook server, and no other: it follows no redirect. */
export class ServerLink {
  #dispatcher: Promise<Dispatcher> | undefined;

  constructor(
    readonly address: URL,
    private readonly env: NodeJS.ProcessEnv,
  ) {}

  get label(): string {
    return this.address.href.replace(/\/$/, '');
  }

  async send(
    path: string,
    { token, body, streams, signal }: ServerRequest = {},
  ): Promise<ServerReply> {
    const { request } = (await import('undici')).default;
    const dispatcher = await (this.#dispatcher ??= dispatcherFor(
      this.address,
      this.env,
      SILENCE_MS,
    ));
    try {
      const response = await request(new URL(path, this.address), {
        method: body ? 'POST' : 'GET',
        headers: {
          accept: streams ? 'text/event-stream' : 'application/json',
          'content-type': 'application/json',
          ...(token !== undefined && { authorization: `Bearer ${token}` }),
        },
        ...{ body: body && JSON.stringify(body), signal, dispatcher },
      });
      const isStream = String(response.headers['content-type']).startsWith('text/event-stream');
      return {
        status: response.statusCode,
        retryAfterSeconds: Number(response.headers['retry-after']) || undefined,
        json: isStream ? undefined : await response.body.json().catch(() => undefined),
        events: isStream ? this.#events(response.body, signal) : undefined,
      };
    } catch (error) {
      throw this.#fault(error, signal);
    }
  }

  async close(): Promise<void> {
    await (await this.#dispatcher)?.destroy();
  }

  async *#events(body: AsyncIterable<Uint8Array>, signal?: AbortSignal) {
    const { createParser } = await import('eventsource-parser');
    const ready: ServerEvent[] = [];
    const parser = createParser({
      onEvent: ({ event, data }) =>
        ready.push({ event, data: JSON.parse(data) as unknown } as ServerEvent),
    });
    const decoder = new TextDecoder();
    try {
      for await (const bytes of body) {
        parser.feed(decoder.decode(bytes, { stream: true }));
        yield* ready.splice(0);
      }
    } catch (error) {
      throw this.#fault(error, signal);
    }
  }

  #fault(error: unknown, signal?: AbortSignal): unknown {
    if (signal?.aborted) return signal.reason;
    const { code = 'no connection' } = error as NodeJS.ErrnoException;
    const remedy = /CERT|SIGNATURE/.test(code)
      ? "Its certificate is not trusted. For your company's own authority, set NODE_EXTRA_CA_CERTS."
      : 'Check the address, and that the server is running.';
    const cause = `${this.label} cannot be reached (${code}).`;
    return new AskbookError('connection-failed', cause, remedy, { cause: error });
  }
}
