import { UUID } from '@lumino/coreutils';
import { problemAnswer, stoppedAnswer } from '../protocol.js';
import type { Answer, FromKernel, Output, ToKernel } from '../protocol.js';
import type { CallOptions, Input } from '../tokens.js';

export interface Reply {
  readonly answer: Answer;
  readonly output?: Output | undefined;
}

export type Run = Extract<ToKernel, { kind: 'run' }>;

interface Call {
  readonly message: Run;
  readonly options: CallOptions;
  readonly settle: (reply: Reply) => void;
  isSent: boolean;
}

/** The operations that wait for a reply. Every one of them ends, whatever becomes of the kernel. */
export class Calls {
  readonly #waiting = new Map<string, Call>();

  /** `send` gives false while the kernel cannot take a message. */
  constructor(private readonly send: (message: ToKernel) => boolean) {}

  start(operation: string, input: Input, reply: Run['reply'], options: CallOptions) {
    const id = UUID.uuid4();
    const { signal } = options;
    return new Promise<Reply>((resolve) => {
      const settle = (result: Reply) => {
        this.#waiting.delete(id);
        signal?.removeEventListener('abort', stop);
        resolve(result);
      };
      // It waits for no reply: a cell's endless loop may be holding the kernel.
      const stop = () => {
        if (this.#waiting.get(id)?.isSent) this.send({ kind: 'cancel', id });
        settle({ answer: stoppedAnswer() });
      };
      if (signal?.aborted) {
        stop();
        return;
      }
      signal?.addEventListener('abort', stop);
      const message = { kind: 'run', id, operation, input, reply } as const;
      this.#waiting.set(id, { message, options, settle, isSent: this.send(message) });
    });
  }

  sendWaiting(): void {
    for (const call of this.#waiting.values()) call.isSent ||= this.send(call.message);
  }

  receive(message: FromKernel, bytes: Uint8Array<ArrayBuffer> | undefined): void {
    const call = 'id' in message ? this.#waiting.get(message.id) : undefined;
    if (message.kind === 'event') call?.options.onEvent?.(message.event);
    else if (message.kind === 'bytes' && bytes) call?.options.onBytes?.(bytes);
    else if (message.kind === 'reply') call?.settle(message);
  }

  /** Those not yet sent can wait for a kernel that is on its way. */
  fail(cause: string, remedy: string, { keepUnsent = false } = {}): void {
    const answer = problemAnswer({ code: 'connection-failed', cause, remedy });
    for (const { isSent, settle } of [...this.#waiting.values()])
      if (isSent || !keepUnsent) settle({ answer });
  }
}
