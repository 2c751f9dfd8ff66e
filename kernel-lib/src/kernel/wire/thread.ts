// The sockets have a thread of their own, so that the heartbeat, printed text, interrupts and
// shutdown all keep working while a cell holds the main thread.
import { randomUUID } from 'node:crypto';
import { writeSync } from 'node:fs';
import { parentPort, workerData, type MessagePort } from 'node:worker_threads';
import { Router, XPublisher } from 'zeromq';
import type { ConnectionFile, SocketName } from './connection-file.js';
import { decode, encode, PROTOCOL_VERSION } from './message.js';
import { watchParent } from './parent-watch.js';
import { StreamBuffer } from './stream-buffer.js';
import type { FromThread, Outgoing, Request, ToThread } from './wire.js';

/** How long the main thread has to close the session before the process is ended for it. */
const EXIT_GRACE_MS = 2000;

async function serve(port: MessagePort, { signing, addresses }: ConnectionFile): Promise<void> {
  // Sends never wait and the queues have no limit: either default loses messages in a burst.
  const options = { sendTimeout: 0, sendHighWaterMark: 0, linger: 500 };
  const sockets = {
    shell: new Router({ ...options, handover: true }),
    control: new Router({ ...options, handover: true }),
    stdin: new Router({ ...options, handover: true }),
    hb: new Router(options),
    iopub: new XPublisher({ ...options, verbosity: 'allSubs' }),
  };
  const session = randomUUID();
  const tell = (event: FromThread) => port.postMessage(event);

  function send({ channel, type, identities, parent, content, buffers }: Outgoing): void {
    const date = new Date().toISOString();
    const header = { msg_id: randomUUID(), msg_type: type, session, username: 'askbook', date };
    const message = {
      identities: identities ?? [Buffer.from(type)],
      header: { ...header, version: PROTOCOL_VERSION },
      parent,
      content,
      buffers,
    };
    if (!sockets[channel].closed) sockets[channel].send(encode(message, signing)).catch(log);
  }

  const streams = new StreamBuffer(({ parent, name, text }) =>
    send({ channel: 'iopub', type: 'stream', parent, content: { name, text } }),
  );

  function stop(): void {
    tell({ kind: 'stop' });
    setTimeout(() => process.kill(process.pid, 'SIGKILL'), EXIT_GRACE_MS).unref();
  }

  function interrupt(): void {
    // Only a signal stops a synchronous loop, but on Windows it would end the process.
    if (process.platform === 'win32') tell({ kind: 'interrupt' });
    else process.kill(process.pid, 'SIGINT');
  }

  function receive(request: Request): void {
    const { channel, identities, header: parent, content } = request;
    const type = parent.msg_type;
    if (type !== 'interrupt_request' && type !== 'shutdown_request') {
      tell({ kind: 'request', request });
      return;
    }
    const shutdown = type === 'shutdown_request';
    const reply = shutdown
      ? { type: 'shutdown_reply', content: { status: 'ok', restart: content.restart === true } }
      : { type: 'interrupt_reply', content: { status: 'ok' } };
    interrupt();
    send({ channel, identities, parent, ...reply });
    if (shutdown) stop();
  }

  async function listen(name: SocketName, handle: (frames: Buffer[]) => unknown): Promise<void> {
    for await (const frames of sockets[name]) {
      try {
        await handle(frames);
      } catch (error) {
        log(`dropped a message on ${name}: ${(error as Error).message}`);
      }
    }
  }

  const names = Object.keys(sockets) as SocketName[];
  const close = () => names.forEach((name) => sockets[name].close());
  try {
    for (const name of names) await sockets[name].bind(addresses[name]);
  } catch (error) {
    // zeromq aborts the process if its thread ends with work under way.
    close();
    throw error;
  }
  port.on('message', (order: ToThread) => {
    if (order.kind === 'print') {
      streams.add(order.printed);
      return;
    }
    streams.flush();
    if (order.kind === 'send') send(order.message);
    else {
      close();
      port.close();
    }
  });
  watchParent(() => {
    interrupt();
    stop();
  });
  await Promise.all([
    listen('hb', (frames) => sockets.hb.send(frames)),
    listen('iopub', ([event]) => {
      if (event?.[0] !== 1) return;
      const topic = event.subarray(1);
      const content = { subscription: topic.toString() };
      send({ channel: 'iopub', type: 'iopub_welcome', identities: [topic], content });
    }),
    ...(['shell', 'control', 'stdin'] as const).map((channel) =>
      listen(channel, (frames) => receive({ ...decode(frames, signing), channel })),
    ),
  ]);
}

/** Straight to Jupyter's log: a worker's console would end up in a cell. */
function log(problem: unknown): void {
  try {
    writeSync(2, `Askbook kernel: ${String(problem)}\n`);
  } catch {
    // Nobody reads the log any more.
  }
}

if (parentPort) void serve(parentPort, workerData as ConnectionFile);
