import type { ConnectionOptions } from 'node:tls';
import pg from 'pg';
import { AskbookError } from '../../protocol/index.js';
import { Link } from './link.js';
import { findPassword } from './password-file.js';
import { labelOf } from './settings.js';
import type { Settings } from './settings.js';
import { tlsAttempts } from './tls.js';

export async function connect(settings: Settings, signal: AbortSignal): Promise<Link> {
  const failures: Error[] = [];
  for (const ssl of await tlsAttempts(settings)) {
    signal.throwIfAborted();
    try {
      return await attempt(settings, ssl, signal);
    } catch (error) {
      signal.throwIfAborted();
      if (error instanceof AskbookError) throw error;
      failures.push(error as Error);
      if (!otherWayMayWork(error as Error)) break;
    }
  }
  const [first, last = first] = failures;
  // A server that insists on TLS refuses the second try, which hides why the first one failed.
  throw connectionFailed(
    settings,
    codeOf(last) === '28000' && !NO_TLS.test(first?.message ?? '') ? first : last,
  );
}

const NO_TLS = /does not support SSL/;
const codeOf = (error: unknown) => (error as NodeJS.ErrnoException | undefined)?.code ?? '';

/** True for a failure of TLS, or a rule of pg_hba.conf; false for the network or the password. */
function otherWayMayWork(error: Error): boolean {
  return codeOf(error) === '28000' || /SSL|TLS|CERT|SIGNATURE/i.test(codeOf(error) + error.message);
}

async function attempt(settings: Settings, ssl: ConnectionOptions | false, signal: AbortSignal) {
  const { host, port, database, user, options, channelBinding } = settings;
  let bound = false;
  const requireBinding = () => {
    if (channelBinding !== 'require' || bound) return;
    const remedy = 'Connect with TLS and a SCRAM password, or set channel_binding to prefer.';
    throw new AskbookError('connection-failed', 'The server offers no channel binding.', remedy);
  };
  const client = new pg.Client({
    host,
    port,
    database,
    user,
    options,
    ssl,
    password: () => {
      requireBinding();
      return findPassword(settings);
    },
    application_name: settings.applicationName,
    connectionTimeoutMillis: settings.connectTimeoutMs,
    enableChannelBinding: channelBinding !== 'disable' && ssl !== false,
    keepAlive: true,
    keepAliveInitialDelayMillis: 60_000,
  });
  client.connection.on('authenticationSASL', ({ mechanisms }: { mechanisms: string[] }) => {
    bound = ssl !== false && mechanisms.includes('SCRAM-SHA-256-PLUS');
  });
  const link = new Link(client, settings);
  const drop = () => link.drop();
  signal.addEventListener('abort', drop);
  try {
    await client.connect();
    requireBinding();
    return link;
  } catch (error) {
    drop();
    throw error;
  } finally {
    signal.removeEventListener('abort', drop);
  }
}

const REMEDIES: readonly (readonly [RegExp, string])[] = [
  [/^28P01/, 'Check the user and the password.'],
  [/^28000/, "Check the user and sslmode, or have the server's pg_hba.conf admit this machine."],
  [/^3D000/, 'Check the name of the database.'],
  [/CERT|SIGNATURE/, "Check the host's name, and give the server's authority in sslrootcert."],
  [/SSL|TLS/, 'Check sslmode, and that the server has TLS turned on.'],
];

export function connectionFailed(settings: Settings, cause: unknown): AskbookError {
  // Where a name has several addresses, Node's error has a code but no message.
  const reason = (cause instanceof Error && cause.message) || codeOf(cause);
  const remedy =
    REMEDIES.find(([pattern]) => pattern.test(`${codeOf(cause)} ${reason}`))?.[1] ??
    'Check that the server is running, and that this machine can reach it.';
  const text = `No connection to the ${labelOf(settings)}: ${reason.replace(/\.$/, '')}.`;
  return new AskbookError('connection-failed', text, remedy, { cause });
}
