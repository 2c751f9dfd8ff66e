// The embedded model's process. It runs its parent's jobs one at a time, in order.
import { basename } from 'node:path';
import { AskbookError, type Problem } from '../../protocol/index.js';
import { describeEngine, loadEngine, type Engine } from './engine.js';
import { readPrefix } from './read-prompt.js';
import type { FromWorker, Job, ToWorker, WorkerSettings } from './worker-messages.js';
import { writeReply } from './write-reply.js';

const send = (message: FromWorker): void => void process.send?.(message, () => undefined);

function problemOf(error: unknown, file: string): Problem {
  if (error instanceof AskbookError) return error.problem;
  const reason = (error instanceof Error ? error.message : String(error)).replace(/\.$/, '');
  return {
    code: 'model-failed',
    cause: `The embedded model ${basename(file, '.gguf')} failed: ${reason}.`,
    remedy: 'Free some memory, or remove the model and add it again with `askbook model`.',
  };
}

function serve(settings: WorkerSettings): void {
  const cancellers = new Map<number, AbortController>();
  let engine: Engine | undefined;
  let queue = Promise.resolve();

  async function run(id: number, job: Job, signal: AbortSignal): Promise<void> {
    const alive = (): void => send({ kind: 'alive' });
    const checkIn = (): void => {
      alive();
      signal.throwIfAborted();
      engine?.fitThreads();
    };
    try {
      checkIn();
      engine ??= await loadEngine(settings, alive);
      if (job.kind === 'read') {
        await readPrefix(engine, job.messages, checkIn);
        send({ kind: 'done', id });
      } else {
        const onText = (piece: string): void => send({ kind: 'text', id, piece });
        send({ kind: 'done', id, reply: await writeReply(engine, job, checkIn, onText) });
      }
    } catch (error) {
      send({ kind: 'failed', id, problem: problemOf(error, settings.file) });
    } finally {
      cancellers.delete(id);
    }
  }

  process.on('message', (message: ToWorker) => {
    if (message.kind === 'cancel') return cancellers.get(message.id)?.abort();
    const canceller = new AbortController();
    cancellers.set(message.id, canceller);
    queue = queue.then(() => run(message.id, message, canceller.signal));
  });
}

function dieWithParent(): void {
  // A plain exit would wait for llama.cpp's threads.
  const die = (): void => void process.kill(process.pid, 'SIGKILL');
  process.on('disconnect', die);
  if (!process.connected) die();
}

const [, , argument = ''] = process.argv;
if (argument === '--describe') {
  void describeEngine().then(console.log);
} else {
  process.on('SIGINT', () => undefined);
  dieWithParent();
  serve(JSON.parse(argument) as WorkerSettings);
}
