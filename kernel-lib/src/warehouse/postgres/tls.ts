import { readFile } from 'node:fs/promises';
import type { ConnectionOptions } from 'node:tls';
import { AskbookError } from '../../protocol/index.js';
import { isSocket } from './settings.js';
import type { OptionalFile, Settings } from './settings.js';

async function read({ path, named }: OptionalFile): Promise<string | undefined> {
  try {
    return await readFile(path, 'utf8');
  } catch (cause) {
    if (!named) return undefined;
    const remedy = 'Check sslrootcert, sslcert and sslkey.';
    throw new AskbookError('bad-source', `${path} cannot be read.`, remedy, { cause });
  }
}

/**
 * The ways to connect that the SSL mode allows, in the order to try them; `false` is without TLS.
 * These are libpq's meanings. The driver's own treat every mode as verify-full.
 */
export async function tlsAttempts(settings: Settings): Promise<(ConnectionOptions | false)[]> {
  const { sslMode, rootCertificate } = settings;
  if (sslMode === 'disable' || isSocket(settings)) return [false];
  const ca = rootCertificate === 'system' ? undefined : await read(rootCertificate);
  if (sslMode === 'verify-ca' && ca === undefined) {
    const remedy = 'Name its file in sslrootcert or PGSSLROOTCERT, or use verify-full.';
    throw new AskbookError('bad-source', 'verify-ca needs a root certificate.', remedy);
  }
  const cert = await read(settings.certificate);
  const tls: ConnectionOptions = {
    ca,
    ...(cert && {
      cert,
      key: await read({ ...settings.key, named: true }),
      passphrase: settings.secrets().keyPassword,
    }),
    rejectUnauthorized: sslMode === 'verify-full' || ca !== undefined,
    ...(sslMode !== 'verify-full' && { checkServerIdentity: () => undefined }),
  };
  if (sslMode === 'allow') return [false, tls];
  return sslMode === 'prefer' ? [tls, false] : [tls];
}
