import { openSession } from '../session/index.js';
import { Approver } from './cell/approver.js';
import { captureOutput } from './cell/capture.js';
import { reportError, usageError } from './cell/errors.js';
import { Stdin } from './cell/stdin.js';
import { Comms } from './comm/comms.js';
import { ExecuteQueue } from './execute-queue.js';
import { notebookFolder } from './notebook-folder.js';
import { Notebook } from './notebook.js';
import { requestHandlers } from './requests.js';
import { textOf } from './wire/message.js';
import type { Request, Wire } from './wire/wire.js';

/** Answers what comes over the wire, until it is closed. */
export async function serveRequests(wire: Wire): Promise<void> {
  const { env } = process;
  const opened = openSession({ readAhead: true, notebookFolder: notebookFolder(env) });
  const comms = new Comms(wire, opened, () => queue.running);
  const { session } = comms;
  const stdin = new Stdin(wire);
  const queue: ExecuteQueue = new ExecuteQueue(wire, (cell, code) => notebook.run(cell, code));
  const caller = () => queue.caller;
  const notebook = new Notebook({
    session,
    stdin,
    approver: new Approver(comms, stdin),
    caller,
    env,
  });
  const handlers = requestHandlers({ comms, session, notebook, history: queue.history });

  async function answer(request: Request): Promise<void> {
    const type = request.header.msg_type;
    wire.status('busy', request.header);
    try {
      const handle = handlers.get(type);
      if (!handle) throw usageError(`The kernel does not handle ${type}.`, 'Nothing was done.');
      const reply = await handle(request);
      if (reply) wire.reply(request, { status: 'ok', ...reply });
    } catch (error) {
      if (type.endsWith('_request'))
        wire.reply(request, { status: 'error', ...reportError(error) });
    }
    wire.status('idle', request.header);
    // JupyterLab shows the latest status, whichever request it belongs to.
    if (queue.running) wire.status('busy', queue.running.request.header);
  }

  function receive(request: Request): void {
    if (request.channel === 'stdin') stdin.receive(textOf(request.content.value));
    else if (request.header.msg_type === 'execute_request') queue.add(request);
    else void answer(request);
  }

  const interrupt = () => queue.running?.interrupt();
  const close = () => wire.close();
  process.on('SIGINT', interrupt);
  const release = captureOutput(caller);
  wire.status('starting');
  wire.listen((event) => {
    if (event.kind === 'request') receive(event.request);
    else interrupt();
    if (event.kind !== 'stop') return;
    comms.closeAll();
    session.close().then(close, close);
  });
  await wire.closed.finally(release);
}
