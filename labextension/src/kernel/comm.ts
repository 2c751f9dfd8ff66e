import { KernelMessage, type Kernel } from '@jupyterlab/services';
import { UUID, type JSONObject } from '@lumino/coreutils';
import { COMM_TARGET, type FromKernel, type ToKernel } from '../protocol.js';

type Bytes = Uint8Array<ArrayBuffer>;

interface CommListener {
  receive(message: FromKernel, bytes: Bytes | undefined): void;
  /** The kernel no longer knows the comm: another window has restarted it. */
  lost(): void;
}

/**
 * One comm, made of plain messages: JupyterLab gives its own comm objects only to the first
 * connection to a kernel, and that need not be the notebook's.
 */
export class Comm {
  readonly #id = UUID.uuid4();
  /** What the kernel's messages call its process, which a restart changes. */
  process: string | undefined;
  #parts: Bytes[] = [];

  constructor(
    readonly kernel: Kernel.IKernelConnection,
    private readonly listener: CommListener,
  ) {
    kernel.iopubMessage.connect(this.#onMessage);
    this.#post('comm_open', {});
  }

  send(message: ToKernel): void {
    this.#post('comm_msg', message);
  }

  /** Stops whatever the kernel is doing for it. */
  close(): void {
    this.kernel.iopubMessage.disconnect(this.#onMessage);
    if (!this.kernel.isDisposed && this.kernel.status !== 'dead') this.#post('comm_close', {});
  }

  #post(msgType: 'comm_open' | 'comm_msg' | 'comm_close', data: object): void {
    const target = msgType === 'comm_open' && { target_name: COMM_TARGET };
    const message = KernelMessage.createMessage<KernelMessage.ICommMsgMsg<'shell'>>({
      msgType: msgType as 'comm_msg',
      channel: 'shell',
      session: this.kernel.clientId,
      content: { comm_id: this.#id, data: data as JSONObject, ...target },
    });
    // It rejects when the kernel restarts, of which the owner hears anyway.
    this.kernel.sendShellMessage(message).done.catch(() => undefined);
  }

  readonly #onMessage = (_: unknown, message: KernelMessage.IIOPubMessage): void => {
    const { header, content, buffers } = message;
    if (header.username === 'askbook' && (this.process ?? header.session) !== header.session) {
      this.listener.lost();
      return;
    }
    if (!('comm_id' in content) || content.comm_id !== this.#id) return;
    if (header.msg_type === 'comm_close') {
      this.listener.lost();
      return;
    }
    this.process = header.session;
    const data = content.data as FromKernel;
    const bytes = buffers?.[0] && toBytes(buffers[0]);
    if (data.kind !== 'part') {
      this.listener.receive(data, bytes);
      return;
    }
    if (bytes) this.#parts.push(bytes);
    if (!data.last) return;
    const decoder = new TextDecoder();
    const pieces = this.#parts.splice(0).map((part) => decoder.decode(part, { stream: true }));
    this.listener.receive(JSON.parse(pieces.join('')) as FromKernel, undefined);
  };
}

function toBytes(buffer: ArrayBuffer | ArrayBufferView): Bytes {
  return ArrayBuffer.isView(buffer)
    ? new Uint8Array(buffer.buffer as ArrayBuffer, buffer.byteOffset, buffer.byteLength)
    : new Uint8Array(buffer);
}
