import { once } from 'node:events';
import { createServer } from 'node:net';
import { onTestFinished } from 'vitest';

/** The URL of a server that never says a word, so that a run waits on it and uses no processor. */
export async function silentDatabase() {
  const server = createServer((socket) => socket.resume().on('error', () => {}));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return `postgres://ann@127.0.0.1:${server.address().port}/shop`;
}
