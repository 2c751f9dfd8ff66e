import { unescape } from 'node:querystring';
import type { NewFile } from '../../disk/index.js';
import { pathFrom, resolveTyped } from '../files/paths.js';
import { PROJECT_FILE } from '../project.js';
import type { Workspace } from '../workspace.js';

const OPTIONAL_SETTINGS = `
# The calendar by which "last week" and "Q3" are read. The default time zone is the machine's.
# timeZone: Europe/Berlin
# weekStart: monday
# fiscalYearStart: 1

# Limits on every query.
# rowCap: 10000
# timeoutSeconds: 60

# Rows to which every query is confined.
# scope:
#   - column: app_version
#     equals: '2.1.0'
`;

/** A new askbook.yaml, which can go into git: it holds no password, and paths start from it. */
export async function settingsFile(
  folder: string,
  sources: readonly string[],
  workspace: Workspace,
) {
  const { stringify } = (await import('yaml')).default;
  const stored = [...new Set(sources.map((source) => storedSource(source, folder, workspace)))];
  const db =
    stored.length === 0
      ? '# db: data\n'
      : stringify({ db: stored.length === 1 ? stored[0] : stored }, { lineWidth: 0 });
  const text = [
    '# An Askbook project. Its definitions are in model/; `askbook validate` checks them.\n',
    'version: 1\n\n',
    '# A postgres:// URL, a .duckdb file, a data file or a folder, or a list of files and folders.\n',
    '# Paths start from this file. A password belongs in PGPASSWORD or ~/.pgpass.\n',
    db,
    OPTIONAL_SETTINGS,
  ].join('');
  const file: NewFile = { path: PROJECT_FILE, text };
  const lostPassword = sources.some(
    (source) => isUrl(source) && withoutPassword(source) !== source.trim(),
  );
  const notice = `The password is not in ${PROJECT_FILE}. Set PGPASSWORD, or put it in ~/.pgpass.`;
  return { file, notices: lostPassword ? [notice] : [] };
}

const isUrl = (source: string) => /^\s*\w{2,}:\/\//.test(source);

function storedSource(source: string, folder: string, workspace: Workspace): string {
  if (isUrl(source)) return withoutPassword(source);
  return pathFrom(folder, resolveTyped(source, workspace)) || '.';
}

/** Takes too much rather than too little, as a password may hold any character unescaped. */
export function withoutPassword(url: string): string {
  const isSecret = (parameter: string) => /^(ssl)?password=/i.test(unescape(parameter));
  const [address = '', ...parameters] = url.trim().split(/[?&](?=[\w%]+=)/);
  const kept = parameters.filter((parameter) => !isSecret(parameter)).join('&');
  const rest = kept === '' ? address : `${address}?${kept}`;
  // In `host:5432/db?user=a@b`, what follows the colon is a port and the @ is a parameter's.
  const isPort = /^\w+:\/\/[^:/]*:\d+(\/[^@]*)?$/.test(address);
  return isPort ? rest : rest.replace(/^(\w+:\/\/[^:/?[]*):.*@/s, '$1@');
}
