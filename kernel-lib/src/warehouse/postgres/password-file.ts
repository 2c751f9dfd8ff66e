import { readFile, stat } from 'node:fs/promises';
import { AskbookError } from '../../protocol/index.js';
import { isSocket } from './settings.js';
import type { Settings } from './settings.js';

const FIELD = String.raw`((?:\\.|[^:\\])*)`;
const ENTRY = new RegExp(`^(?!#)${Array(5).fill(FIELD).join(':')}`);

/** The password that was given, else that of the first matching line of .pgpass. */
export async function findPassword(settings: Settings): Promise<string> {
  const { host, port, database, user, passwordFile } = settings;
  const password = settings.secrets().password;
  if (password !== undefined) return password;

  const stats = await stat(passwordFile).catch(() => undefined);
  if (stats?.isFile() && process.platform !== 'win32' && stats.mode & 0o077) {
    const cause = `The server asks for a password, and ${passwordFile} is not used because others can read it.`;
    throw new AskbookError('connection-failed', cause, 'Run chmod 600 on it.');
  }
  const wanted = [
    [host, isSocket(settings) ? 'localhost' : host],
    [String(port)],
    [database],
    [user],
  ];
  const unescape = (field = '') => field.replace(/\\(.)/g, '$1');
  const entry = (stats?.isFile() ? await readFile(passwordFile, 'utf8') : '')
    .split(/\r?\n/)
    .map((line) => ENTRY.exec(line)?.slice(1))
    .find(
      (fields) =>
        fields &&
        wanted.every((values, at) => fields[at] === '*' || values.includes(unescape(fields[at]))),
    );
  if (entry) return unescape(entry[4]);
  throw new AskbookError(
    'connection-failed',
    `The server asks for a password for ${user}.`,
    `Put it in the variable PGPASSWORD, or in ${passwordFile}.`,
  );
}
