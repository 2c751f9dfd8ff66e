import { connect as openSocket } from 'node:net';
import type pg from 'pg';
import { isSocket } from './settings.js';
import type { Settings } from './settings.js';

const CANCEL_REQUEST = 80_877_102;

/** A connection, and whether it can take another query. */
export class Link {
  usable = true;
  readonly client: pg.Client;
  readonly #settings: Settings;

  constructor(client: pg.Client, settings: Settings) {
    this.client = client;
    this.#settings = settings;
    // Without a listener, losing an idle connection would end the process.
    client.on('error', () => (this.usable = false));
  }

  /** Asks the server to stop the running query. It may land late, so the link is not used again. */
  cancel(): void {
    this.usable = false;
    const { host, port } = this.#settings;
    const { processID, secretKey } = this.client as unknown as Record<string, number | undefined>;
    const request = Buffer.alloc(16);
    [16, CANCEL_REQUEST, processID, secretKey].forEach((word, at) =>
      request.writeInt32BE(word ?? 0, 4 * at),
    );
    const socket = isSocket(this.#settings)
      ? openSocket(`${host}/.s.PGSQL.${port}`)
      : openSocket(port, host);
    const giveUp = () => socket.destroy();
    socket.on('error', giveUp).setTimeout(2000, giveUp).unref().end(request);
  }

  /** Drops the connection at once. The server rolls its transaction back. */
  drop(): void {
    this.usable = false;
    this.client.connection.stream.destroy();
  }

  async close(): Promise<void> {
    const silence = setTimeout(() => this.drop(), 1000);
    await this.client.end();
    clearTimeout(silence);
  }
}
