import { AskbookError } from '../../protocol/index.js';

/** libpq's connection keywords, and the variable that stands in for each. */
export const VARIABLES = {
  host: 'PGHOST',
  port: 'PGPORT',
  dbname: 'PGDATABASE',
  user: 'PGUSER',
  password: 'PGPASSWORD',
  passfile: 'PGPASSFILE',
  options: 'PGOPTIONS',
  application_name: 'PGAPPNAME',
  connect_timeout: 'PGCONNECT_TIMEOUT',
  sslmode: 'PGSSLMODE',
  sslrootcert: 'PGSSLROOTCERT',
  sslcert: 'PGSSLCERT',
  sslkey: 'PGSSLKEY',
  sslpassword: undefined,
  channel_binding: 'PGCHANNELBINDING',
} as const;

export type Keywords = Partial<Record<keyof typeof VARIABLES, string>>;

// libpq's grammar, which unlike a web URL's allows `user@/db`. Every part may be left out.
const URL_PARTS =
  /^postgres(?:ql)?:\/\/(?:(?<user>[^:/?]*)(?::(?<password>[^/?]*))?@)?(?:\[(?<address>[\da-f:.]+)\]|(?<host>[\w.%-]*))(?::(?<port>\d*))?(?:\/(?<dbname>[^?@]*))?(?:\?(?<query>.*))?$/is;

/** Any part of a malformed URL may be a piece of its password, so no message quotes one. */
export function badUrl(cause: string, remedy: string): AskbookError {
  return new AskbookError('bad-source', cause, remedy);
}

function malformed(): AskbookError {
  return badUrl(
    'The PostgreSQL URL is malformed.',
    'Write it as postgres://USER@HOST:PORT/DATABASE, with one host. In a password, write / as %2F, ? as %3F and % as %25, or put it in the variable PGPASSWORD.',
  );
}

function decode(text: string | undefined): string | undefined {
  try {
    return text && decodeURIComponent(text);
  } catch {
    throw malformed();
  }
}

export function parseUrl(url: string): Keywords {
  const parts = URL_PARTS.exec(url.trim())?.groups;
  if (!parts) throw malformed();
  const keywords: Keywords = {
    user: decode(parts.user),
    password: decode(parts.password),
    host: parts.address ?? decode(parts.host),
    port: parts.port,
    dbname: decode(parts.dbname),
  };
  for (const pair of parts.query?.split('&').filter(Boolean) ?? []) {
    const [, key = '', value] = /^(\w+)=(.*)$/s.exec(pair) ?? [];
    if (value === undefined) throw malformed();
    if (key === 'ssl' && value === 'true') keywords.sslmode = 'require';
    else if (Object.hasOwn(VARIABLES, key)) keywords[key as keyof Keywords] = decode(value);
    else {
      throw badUrl(
        'The PostgreSQL URL has a parameter that Askbook does not know.',
        `Keep to these: ${Object.keys(VARIABLES).join(', ')}.`,
      );
    }
  }
  return keywords;
}
