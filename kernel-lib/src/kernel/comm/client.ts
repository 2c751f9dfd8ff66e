import { COMM_PART_BYTES, type FromKernel } from '../../protocol/index.js';
import type { Header } from '../wire/message.js';
import type { Wire } from '../wire/wire.js';

/** One open comm: a notebook's or a sidebar's line to the kernel. */
export class Client {
  /** The operations under way, each with the means to stop it. */
  readonly runs = new Map<string, AbortController>();
  #isClosed = false;

  constructor(
    private readonly wire: Wire,
    private readonly commId: string,
    /** The message that opened it, which names the client's Jupyter session. */
    readonly opening: Header,
  ) {}

  send(message: FromKernel): void {
    const json = JSON.stringify(message);
    if (json.length <= COMM_PART_BYTES) this.#publish(message);
    else this.#sendParts(Buffer.from(json), (last) => ({ kind: 'part', last }));
  }

  sendBytes(id: string, bytes: Uint8Array): void {
    this.#sendParts(bytes, () => ({ kind: 'bytes', id }));
  }

  /** Stops its operations, and says no more: their last words would only mislead. */
  close(): void {
    this.#isClosed = true;
    for (const run of this.runs.values()) run.abort();
  }

  #sendParts(bytes: Uint8Array, heading: (last: boolean) => FromKernel): void {
    for (let start = 0; start < bytes.length; start += COMM_PART_BYTES) {
      const end = start + COMM_PART_BYTES;
      // Copied, or the whole of the array would go to the sockets' thread with each part.
      this.#publish(heading(end >= bytes.length), [new Uint8Array(bytes.subarray(start, end))]);
    }
  }

  #publish(data: FromKernel, buffers?: Uint8Array[]): void {
    if (this.#isClosed) return;
    this.wire.publish('comm_msg', { comm_id: this.commId, data }, this.opening, buffers);
  }
}
