import { getHashes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { AskbookError } from '../../protocol/index.js';
import type { Content, Signing } from './message.js';

export type SocketName = 'shell' | 'control' | 'stdin' | 'iopub' | 'hb';

export interface ConnectionFile {
  readonly signing: Signing;
  readonly addresses: Readonly<Record<SocketName, string>>;
}

export function readConnectionFile(file: string): ConnectionFile {
  try {
    return toConnectionFile(JSON.parse(readFileSync(file, 'utf8').trim()) as Content);
  } catch (cause) {
    // A JSON error quotes the file, and the file holds the signing key.
    const reason = cause instanceof SyntaxError ? 'it is not JSON' : (cause as Error).message;
    throw new AskbookError(
      'usage',
      `${file} is not a Jupyter connection file: ${reason}.`,
      'Jupyter starts this command itself: run "askbook lab" and open a notebook.',
    );
  }
}

function toConnectionFile(fields: Content): ConnectionFile {
  const { transport = 'tcp', ip, key = '', signature_scheme: scheme = 'hmac-sha256' } = fields;
  if (typeof ip !== 'string' || typeof key !== 'string') throw new Error('it has no ip or key');
  const algorithm = String(scheme).replace(/^hmac-/, '');
  if (!getHashes().includes(algorithm)) throw new Error(`${String(scheme)} is not a known scheme`);
  const address = (name: SocketName) => {
    const port = fields[`${name}_port`];
    if (typeof port !== 'number') throw new Error(`it has no ${name}_port`);
    return transport === 'ipc' ? `ipc://${ip}-${port}` : `tcp://${ip}:${port}`;
  };
  return {
    signing: { key, algorithm },
    addresses: {
      shell: address('shell'),
      control: address('control'),
      stdin: address('stdin'),
      iopub: address('iopub'),
      hb: address('hb'),
    },
  };
}
