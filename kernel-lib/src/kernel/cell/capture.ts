import { StringDecoder } from 'node:string_decoder';
import type { Cell } from './cell.js';
import { reportError } from './errors.js';

type Done = (error?: Error | null) => void;

/**
 * Sends what the process prints, and errors that nothing catches, to a cell.
 * Returns the function that undoes it.
 */
export function captureOutput(cellOf: () => Cell | undefined): () => void {
  const restorers = (['stdout', 'stderr'] as const).map((name) => {
    const stream = process[name];
    const write = stream.write.bind(stream);
    // A character's bytes may be split between two writes.
    const decoder = new StringDecoder();
    stream.write = (chunk: Uint8Array | string, encoding?: BufferEncoding | Done, done?: Done) => {
      const text = typeof chunk === 'string' ? chunk : decoder.write(chunk);
      const cell = cellOf();
      if (cell) cell.print(name, text);
      else write(text);
      const callback = typeof encoding === 'function' ? encoding : done;
      if (callback) process.nextTick(callback);
      return true;
    };
    return () => (stream.write = write);
  });
  const report = (error: unknown) => {
    const cell = cellOf();
    if (cell?.signal.aborted && error === cell.signal.reason) return;
    process.stderr.write(`Uncaught ${reportError(error).traceback.join('\n')}\n`);
  };
  process.on('uncaughtException', report).on('unhandledRejection', report);
  return () => {
    for (const restore of restorers) restore();
    process.off('uncaughtException', report).off('unhandledRejection', report);
  };
}
