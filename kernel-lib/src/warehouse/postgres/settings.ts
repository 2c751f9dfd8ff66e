import { homedir, userInfo } from 'node:os';
import { join, resolve } from 'node:path';
import { badUrl, parseUrl, VARIABLES } from './url.js';
import type { Keywords } from './url.js';

const SSL_MODES = ['disable', 'allow', 'prefer', 'require', 'verify-ca', 'verify-full'] as const;
const CHANNEL_BINDINGS = ['disable', 'prefer', 'require'] as const;

type SslMode = (typeof SSL_MODES)[number];

/** A file that was named must be there. One in its default place need not be. */
export interface OptionalFile {
  readonly path: string;
  readonly named: boolean;
}

export interface Settings {
  readonly host: string;
  readonly port: number;
  readonly database: string;
  readonly user: string;
  readonly options?: string;
  readonly applicationName: string;
  readonly connectTimeoutMs: number;
  readonly sslMode: SslMode;
  readonly channelBinding: (typeof CHANNEL_BINDINGS)[number];
  readonly passwordFile: string;
  /** `system` stands for the authorities that Node trusts. */
  readonly rootCertificate: OptionalFile | 'system';
  readonly certificate: OptionalFile;
  readonly key: OptionalFile;
  /** A function, so that printing the settings shows no secret. */
  secrets(): { readonly password?: string; readonly keyPassword?: string };
}

function choiceAmong<Value extends string>(
  name: string,
  value: string,
  values: readonly Value[],
): Value {
  const found = values.find((known) => known === value);
  if (found) return found;
  throw badUrl(`The PostgreSQL ${name} is not valid.`, `Use one of ${values.join(', ')}.`);
}

function wholeNumber(name: string, value: string, largest: number): number {
  if (/^\d+$/.test(value) && Number(value) <= largest) return Number(value);
  throw badUrl(`The PostgreSQL ${name} is not valid.`, `Give a whole number up to ${largest}.`);
}

/** Takes each setting from the URL, else its PG* variable, else the default, as libpq does. */
export function readSettings(url: string, env: NodeJS.ProcessEnv, cwd: string): Settings {
  const given = parseUrl(url);
  const get = (key: keyof Keywords) => {
    const variable = VARIABLES[key];
    return given[key] || (variable && env[variable]) || undefined;
  };
  if (env.PGSERVICE && !get('host')) {
    throw badUrl('Askbook does not read PGSERVICE.', 'Name the host in the URL or in PGHOST.');
  }
  const windows = process.platform === 'win32';
  const home = env.HOME ?? homedir();
  const folder = windows ? join(env.APPDATA ?? home, 'postgresql') : join(home, '.postgresql');
  const file = (key: keyof Keywords, usual: string): OptionalFile => ({
    path: resolve(cwd, get(key) ?? usual),
    named: get(key) !== undefined,
  });
  const user = get('user') ?? userInfo().username;
  const system = get('sslrootcert') === 'system';
  const modes = system ? (['verify-full'] as const) : SSL_MODES;
  return {
    host: get('host') ?? 'localhost',
    port: wholeNumber('port', get('port') ?? '5432', 65_535),
    database: get('dbname') ?? user,
    user,
    options: get('options'),
    applicationName: get('application_name') ?? 'askbook',
    connectTimeoutMs: 1000 * wholeNumber('connect_timeout', get('connect_timeout') ?? '15', 86_400),
    sslMode: choiceAmong('sslmode', get('sslmode') ?? (system ? 'verify-full' : 'prefer'), modes),
    channelBinding: choiceAmong(
      'channel_binding',
      get('channel_binding') ?? 'prefer',
      CHANNEL_BINDINGS,
    ),
    passwordFile: file('passfile', windows ? join(folder, 'pgpass.conf') : join(home, '.pgpass'))
      .path,
    rootCertificate: system ? 'system' : file('sslrootcert', join(folder, 'root.crt')),
    certificate: file('sslcert', join(folder, 'postgresql.crt')),
    key: file('sslkey', join(folder, 'postgresql.key')),
    secrets: () => ({ password: get('password'), keyPassword: get('sslpassword') }),
  };
}

export const isSocket = ({ host }: Settings) => host.startsWith('/');

export function labelOf({ user, host, port, database }: Settings): string {
  return `PostgreSQL database ${database} on ${host} port ${port}, as ${user}`;
}
