import { createHmac, timingSafeEqual } from 'node:crypto';

export const PROTOCOL_VERSION = '5.4';
const DELIMITER = Buffer.from('<IDS|MSG>');

export type Content = Readonly<Record<string, unknown>>;

export interface Header {
  readonly msg_id: string;
  readonly msg_type: string;
  readonly [field: string]: unknown;
}

export interface Message {
  /** The client's address, which a reply must repeat. */
  readonly identities: readonly Uint8Array[];
  readonly header: Header;
  readonly parent?: Header | undefined;
  readonly content: Content;
  readonly buffers?: readonly Uint8Array[] | undefined;
}

export interface Signing {
  /** Empty when the client has turned signing off. */
  readonly key: string;
  readonly algorithm: string;
}

export function encode(message: Message, signing: Signing): Uint8Array[] {
  const parts = [message.header, message.parent ?? {}, {}, message.content].map((part) =>
    Buffer.from(JSON.stringify(part)),
  );
  return [
    ...message.identities,
    DELIMITER,
    sign(parts, signing),
    ...parts,
    ...(message.buffers ?? []),
  ];
}

/** Throws unless the frames are a whole message, signed with the key. */
export function decode(frames: readonly Buffer[], signing: Signing): Message {
  const start = frames.findIndex((frame) => frame.equals(DELIMITER));
  const [signature, ...parts] = frames.slice(start + 1, start + 6);
  if (start < 0 || !signature || parts.length < 4) throw new Error('it lacks some of its frames');
  const expected = sign(parts, signing);
  if (signature.length !== expected.length || !timingSafeEqual(signature, expected)) {
    throw new Error('its signature is wrong');
  }
  const [header, , , content] = parts.map((part) => JSON.parse(part.toString()) as Content | null);
  if (typeof header?.msg_id !== 'string' || typeof header.msg_type !== 'string') {
    throw new Error('its header lacks an id or a type');
  }
  // Copied, so that handing them to another thread does not take a shared pool along.
  const identities = frames.slice(0, start).map((frame) => Uint8Array.from(frame));
  return { identities, header: header as Header, content: content ?? {} };
}

function sign(parts: readonly Buffer[], { key, algorithm }: Signing): Buffer {
  if (!key) return Buffer.alloc(0);
  const hmac = createHmac(algorithm, key);
  for (const part of parts) hmac.update(part);
  return Buffer.from(hmac.digest('hex'));
}

/** A field that should be text. Clients may leave out an empty one. */
export function textOf(field: unknown): string {
  return typeof field === 'string' ? field : '';
}
