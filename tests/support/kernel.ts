import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Dealer, Subscriber } from 'zeromq';
import { layout } from '../../kernel-lib/setup/layout.js';
import { decode, encode } from '../../kernel-lib/src/kernel/wire/message.js';

const CHANNELS = ['shell', 'control', 'stdin', 'iopub', 'hb'];

/** A folder outside the package, with a connection file for free loopback ports. */
export async function prepareKernel(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'askbook-kernel-'));
  const servers = CHANNELS.map(() => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = Object.fromEntries(
    CHANNELS.map((name, i) => [`${name}_port`, servers[i].address().port]),
  );
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  const connection = { ip: '127.0.0.1', transport: 'tcp', key: randomUUID(), ...ports };
  const all = { ...files, 'connection.json': JSON.stringify(connection) };
  for (const [name, text] of Object.entries(all)) writeFileSync(join(folder, name), text);
  return { folder, connection, args: [layout().bundle, 'kernel', join(folder, 'connection.json')] };
}

/**
 * Starts the built kernel in `cwd` or a folder that holds `files`, and connects to it as Jupyter does.
 * `command` starts another kernel, and is given the connection file.
 */
export async function startTestKernel({ files = {}, env = {}, launcher = [], command, cwd } = {}) {
  const { folder, connection, args } = await prepareKernel(files);
  const [program, ...words] = command
    ? [...command, args.at(-1)]
    : [process.execPath, ...launcher, ...args];
  const child = spawn(program, words, {
    cwd: cwd ?? folder,
    env: { ...process.env, ASKBOOK_MODEL: 'none', JPY_PARENT_PID: String(process.pid), ...env },
  });
  const exited = once(child, 'exit');
  let log = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (log += chunk));

  const signing = { key: connection.key, algorithm: 'sha256' };
  const options = { linger: 0, reconnectInterval: 10, receiveHighWaterMark: 0 };
  const routingId = randomUUID();
  const dealer = () => new Dealer({ ...options, routingId, sendTimeout: 0 });
  const sockets = {
    shell: dealer(),
    control: dealer(),
    stdin: dealer(),
    hb: dealer(),
    iopub: new Subscriber(options),
  };
  sockets.iopub.subscribe();
  for (const name of CHANNELS)
    sockets[name].connect(`tcp://127.0.0.1:${connection[`${name}_port`]}`);

  const messages = [];
  const arrivals = new EventEmitter().setMaxListeners(0);
  for (const channel of CHANNELS.slice(0, 4)) {
    void (async () => {
      for await (const frames of sockets[channel]) {
        const { header, content } = decode(frames, signing);
        const start = frames.findIndex((frame) => frame.equals(Buffer.from('<IDS|MSG>')));
        const parent = JSON.parse(frames[start + 3].toString()).msg_id;
        const buffers = frames.slice(start + 6);
        messages.push({ channel, type: header.msg_type, parent, content, buffers });
        arrivals.emit('message');
      }
    })();
  }

  /** The first message, past or future, that passes the test. */
  async function waitFor(test) {
    const died = exited.then(() => new Promise((done) => setTimeout(done, 500, 'died')));
    for (let next = 0; ; next++) {
      if (
        next === messages.length &&
        (await Promise.race([once(arrivals, 'message'), died])) === 'died'
      ) {
        throw new Error(`The kernel ended:\n${log}`);
      }
      if (test(messages[next])) return messages[next];
    }
  }

  function send(type, content = {}, channel = 'shell', key = signing.key) {
    const header = { msg_id: randomUUID(), msg_type: type, session: routingId, version: '5.4' };
    void sockets[channel].send(encode({ identities: [], header, content }, { ...signing, key }));
    return header.msg_id;
  }

  const replyTo = async (id) =>
    (await waitFor((m) => m.parent === id && m.type.endsWith('_reply'))).content;
  const request = (type, content, channel) => replyTo(send(type, content, channel));

  /** Resolves when the cell has ended. The promise also has the request's `id`. */
  function run(code, fields = {}) {
    const id = send('execute_request', { code, ...fields });
    const idle = waitFor((m) => m.parent === id && m.content.execution_state === 'idle');
    const done = Promise.all([replyTo(id), idle]).then(([reply]) =>
      describeCell(
        reply,
        messages.filter((m) => m.parent === id && m.channel === 'iopub'),
      ),
    );
    return Object.assign(done, { id });
  }

  /** The cursor is at the `|`, or else at the end. */
  function complete(marked) {
    const cursor_pos = [...marked.split('|')[0]].length;
    return request('complete_request', { code: marked.replace('|', ''), cursor_pos });
  }

  async function stop() {
    send('shutdown_request', { restart: false }, 'control');
    await exited;
    for (const socket of Object.values(sockets)) socket.close();
    rmSync(folder, { recursive: true, force: true });
  }

  await waitFor(({ channel }) => channel === 'iopub');
  return {
    folder,
    child,
    exited,
    sockets,
    messages,
    log: () => log,
    waitFor,
    send,
    request,
    run,
    complete,
    stop,
  };
}

/** `shown` is the plain text of each rich output that a notebook would be left with. */
function describeCell(reply, published) {
  let outputs = [];
  for (const { type, content } of published) {
    const id = content.transient?.display_id;
    if (type === 'clear_output') outputs = [];
    else if (type === 'update_display_data')
      outputs.find((output) => output.id === id).data = content.data;
    else if (content.data) outputs.push({ id, data: content.data });
  }
  const printed = (name) =>
    published
      .map(({ type, content }) => (type === 'stream' && content.name === name ? content.text : ''))
      .join('');
  const shown = outputs.map(({ data }) => data['text/plain']);
  return {
    reply,
    published,
    types: published.map(({ type }) => type).filter((type) => !/status|execute_input/.test(type)),
    stdout: printed('stdout'),
    stderr: printed('stderr'),
    bundles: outputs.map(({ data }) => data),
    shown,
    error: reply.status === 'error' ? `${reply.ename}: ${reply.evalue}` : undefined,
    /** The last output, or the error, so that a failed comparison says what went wrong. */
    text: reply.status === 'error' ? `${reply.ename}: ${reply.evalue}` : shown.at(-1),
  };
}
