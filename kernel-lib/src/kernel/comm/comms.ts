import { COMM_TARGET, COMM_VERSION, type Answer } from '../../protocol/index.js';
import type { OperationName, Session } from '../../session/index.js';
import type { Cell } from '../cell/cell.js';
import { textOf, type Content } from '../wire/message.js';
import type { Request, Wire } from '../wire/wire.js';
import { Client } from './client.js';
import { Decisions } from './decisions.js';
import { readMessage } from './read-message.js';
import { serveRun } from './serve-run.js';

/** A browser that crashes never closes its comm. */
const MOST_CLIENTS = 64;

/** Serves the JupyterLab extension. Nothing here waits for a running cell. */
export class Comms {
  /** The session, as cells and clients both use it: each client hears what the others change. */
  readonly session: Session;
  readonly decisions = new Decisions();
  readonly #clients = new Map<string, Client>();

  constructor(
    private readonly wire: Wire,
    session: Session,
    private readonly runningCell: () => Cell | undefined,
  ) {
    this.session = {
      ...session,
      run: async (name, input, options) => {
        const answer = await session.run(name, input, options);
        this.#announce(name, input, answer);
        return answer;
      },
    };
  }

  /** Whether the client that sent this cell has the extension, and so can show buttons. */
  attends({ request }: Cell): boolean {
    const clients = [...this.#clients.values()];
    return clients.some(({ opening }) => opening.session === request.header.session);
  }

  info({ content }: Request): Content {
    const ids = (content.target_name ?? COMM_TARGET) === COMM_TARGET ? this.#clients.keys() : [];
    return { comms: Object.fromEntries([...ids].map((id) => [id, { target_name: COMM_TARGET }])) };
  }

  open({ header, content }: Request): undefined {
    const id = textOf(content.comm_id);
    if (content.target_name !== COMM_TARGET) {
      this.wire.publish('comm_close', { comm_id: id, data: {} }, header);
      return;
    }
    const client = new Client(this.wire, id, header);
    this.#drop(id);
    this.#clients.set(id, client);
    for (const old of [...this.#clients.keys()].slice(0, -MOST_CLIENTS)) {
      this.#drop(old);
      this.wire.publish('comm_close', { comm_id: old, data: {} }, header);
    }
    client.send({ kind: 'ready', version: COMM_VERSION });
  }

  receive({ header, content }: Request): undefined {
    const id = textOf(content.comm_id);
    const client = this.#clients.get(id);
    const message = readMessage(content.data);
    const { session, decisions } = this;
    // Such as one opened before a restart: its owner must learn that no reply will come.
    if (!client) this.wire.publish('comm_close', { comm_id: id, data: {} }, header);
    else if (message?.kind === 'run') void serveRun(message, { client, session, decisions });
    else if (message?.kind === 'decide') decisions.decide(message.approval, message.decision);
    else if (message?.kind === 'cancel') {
      client.runs.get(message.id)?.abort();
      const cell = this.runningCell();
      if (cell?.id === message.id) cell.interrupt();
    }
  }

  close({ content }: Request): undefined {
    this.#drop(textOf(content.comm_id));
  }

  closeAll(): void {
    for (const client of this.#clients.values()) client.close();
  }

  #drop(id: string): void {
    this.#clients.get(id)?.close();
    this.#clients.delete(id);
  }

  #announce(name: OperationName, input: object, { model }: Answer): void {
    const operation = this.session.operations.find((each) => each.name === name);
    // Clients respond to news by running these, and a loop of queries changes nothing.
    const onlyReads =
      operation?.commOnly === true ||
      (name === 'model' && !('name' in input)) ||
      ['sql', 'tables', 'describe'].includes(name);
    if (onlyReads) return;
    for (const client of this.#clients.values())
      client.send({ kind: 'changed', operation: name, answeredBy: model ?? undefined });
  }
}
