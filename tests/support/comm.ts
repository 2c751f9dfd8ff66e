import { randomUUID } from 'node:crypto';

/** Opens the extension's comm on a test kernel. */
export async function openComm(kernel) {
  const comm_id = randomUUID();
  const isOwn = ({ type, content }) => type === 'comm_msg' && content.comm_id === comm_id;
  const next = async (test) =>
    (await kernel.waitFor((message) => isOwn(message) && test(message.content.data))).content.data;
  const send = (data) => kernel.send('comm_msg', { comm_id, data });
  kernel.send('comm_open', { comm_id, target_name: 'askbook', data: {} });
  await next(({ kind }) => kind === 'ready');

  /** Resolves with the reply. The promise also has the run's `id`. */
  function run(operation, input = {}, reply = 'answer') {
    const id = randomUUID();
    send({ kind: 'run', id, operation, input, reply });
    const done = next((data) => data.kind === 'reply' && data.id === id);
    // A long reply comes in parts, and never under its own kind.
    done.catch(() => undefined);
    return Object.assign(done, { id });
  }
  const close = () => kernel.send('comm_close', { comm_id });
  return { id: comm_id, next, send, run, close, received: () => kernel.messages.filter(isOwn) };
}
