import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { vi } from 'vitest';
import { layout } from '../../kernel-lib/setup/layout.js';
import { freePort } from './postgres.js';

const mailpit = [join(layout().state, 'mailpit', 'bin'), ...process.env.PATH!.split(delimiter)]
  .map((folder) => join(folder, process.platform === 'win32' ? 'mailpit.exe' : 'mailpit'))
  .find(existsSync);

/** False where suites should skip. */
export const hasMailpit = Boolean(mailpit) && spawnSync('openssl', ['version']).status === 0;

/** A real mail server on loopback that insists on a login, and on TLS. `env` is how to reach it. */
export async function startMailpit({ scheme = 'smtp', tls = true, options = [] as string[] } = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'askbook-mail-'));
  const [cert, key, logins] = ['cert.pem', 'key.pem', 'logins'].map((name) => join(folder, name));
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1'.split(' ');
  const names = ['-subj', '/CN=localhost', '-addext', 'subjectAltName=IP:127.0.0.1'];
  spawnSync('openssl', [...request, ...names, '-out', cert, '-keyout', key]);
  writeFileSync(logins, 'reports:p@ss/word\n');
  const [smtp, http] = [await freePort(), await freePort()];
  const insist = scheme === 'smtps' ? '--smtp-require-tls' : '--smtp-require-starttls';
  const server = spawn(
    mailpit!,
    [
      ...['--smtp', `127.0.0.1:${smtp}`, '--listen', `127.0.0.1:${http}`],
      ...['--smtp-auth-file', logins],
      ...(tls
        ? ['--smtp-tls-cert', cert, '--smtp-tls-key', key, insist]
        : ['--smtp-auth-allow-insecure']),
      ...['--database', join(folder, 'mail.db'), '--disable-version-check', '--smtp-disable-rdns'],
      ...options,
    ],
    { stdio: 'ignore' },
  );
  const closed = once(server, 'close');
  const url = `http://127.0.0.1:${http}`;
  const get = (path) => fetch(`${url}/api/v1/${path}`);
  await vi.waitFor(() => get('info'), 20_000);
  return {
    url,
    env: {
      SMTP_URL: `${scheme}://127.0.0.1:${smtp}`,
      SMTP_USER: 'reports',
      SMTP_PASSWORD: 'p@ss/word',
      NODE_EXTRA_CA_CERTS: cert,
    },
    /** Newest first. */
    async messages() {
      const { messages } = await (await get('messages')).json();
      return Promise.all(messages.map(async ({ ID }) => (await get(`message/${ID}`)).json()));
    },
    part: async (message, { PartID }) => (await get(`message/${message.ID}/part/${PartID}`)).text(),
    clear: () => fetch(`${url}/api/v1/messages`, { method: 'DELETE' }),
    async stop() {
      server.kill();
      await closed;
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
