import { keepHeapSmall } from './heap-policy.js';
import { readConnectionFile } from './wire/connection-file.js';
import { Wire } from './wire/wire.js';

/**
 * Serves a Jupyter client, and ends the process when it asks for shutdown or dies: a cell's timers
 * and sockets would otherwise keep the process alive. Rejects if the kernel cannot start.
 */
export async function startKernel(connectionFile: string): Promise<void> {
  // A client that finds no socket waits 100 to 200 ms to try again, so they are bound first.
  const wire = new Wire(readConnectionFile(connectionFile));
  keepHeapSmall();
  // An interrupt may now arrive before there is a cell to stop.
  process.on('SIGINT', () => undefined);
  const serving = import('./serve-requests.js').then(({ serveRequests }) => serveRequests(wire));
  await Promise.all([serving, wire.closed]).finally(() => wire.close());
  process.exit(0);
}
