import { Command } from 'commander';
import type { SessionOptions } from '../../session/index.js';
import { withSessionOptions } from '../session-options.js';
import { stopSignal } from './stop-signal.js';

/** The server is a layer beside this one, so the entry point hands it over. */
export interface ServerModule {
  serve(options: { session: SessionOptions }): Promise<{ url: string; close(): Promise<void> }>;
  serveMcp(options: SessionOptions): Promise<{ close(): Promise<void> }>;
}
export type LoadServer = () => Promise<ServerModule>;

export function serveCommand(loadServer: LoadServer): Command {
  const command = new Command('serve').description(
    "Serve the project's data to its users over HTTP, each within their role",
  );
  // Every request is some user's, and no answer is printed.
  return withSessionOptions(command, ['--as', '--json'])
    .option('--host <address>', 'the address to listen on; default: 127.0.0.1')
    .option('--port <number>', 'default: 8710', Number)
    .option('--url <url>', 'the https:// address by which users reach the server')
    .option('--tls-cert <file>', 'a certificate chain, as PEM')
    .option('--tls-key <file>', 'its private key')
    .option('--behind-proxy', 'one proxy in front ends TLS, and sets X-Forwarded-For')
    .option('--demo', "accept the policies' demo passwords, from this machine alone")
    .option('--issuer <iss>', 'also accept the tokens of this outside issuer')
    .option('--jwks <url>', "that issuer's public keys")
    .option('--audience <aud>', 'the audience that its tokens must name')
    .option('--token-minutes <number>', 'how long a login lasts; default: 60', Number)
    .option('--requests-per-minute <number>', 'for each user; default: 600', Number)
    .option('--sessions <number>', 'the most conversations held in memory; default: 500', Number)
    .action(async (given: SessionOptions & { demo?: boolean }) => {
      const { db, project, model, today, timeoutSeconds, ...own } = given;
      const log = (line: string) => process.stderr.write(line);
      const session = { db, project, model, today, timeoutSeconds, log };
      const server = await (await loadServer()).serve({ ...own, session });
      process.stdout.write(`Askbook serves at ${server.url}${own.demo ? ', in demo mode' : ''}\n`);
      await stopSignal();
      await server.close();
    });
}
