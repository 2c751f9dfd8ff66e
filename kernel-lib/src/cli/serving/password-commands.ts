import { Command } from 'commander';
import { AskbookError } from '../../protocol/index.js';
import { requestToken } from '../../session/index.js';
import { readSecret } from './read-secret.js';

const SHORTEST_PASSWORD = 8;

export function hashPasswordCommand(): Command {
  return new Command('hash-password')
    .description("Read a password, and print its hash for a user's passwordHash in policies.yaml")
    .action(async () => {
      const password = await readSecret('Password: ');
      if (password.length < SHORTEST_PASSWORD) {
        const cause = `A password needs at least ${SHORTEST_PASSWORD} characters.`;
        throw new AskbookError('usage', cause, 'Choose a longer one.');
      }
      if (process.stdin.isTTY && password !== (await readSecret('Again: ')))
        throw new AskbookError('usage', 'The two passwords differ.', 'Try again.');
      const { hashPassword } = await import('../../identity/index.js');
      process.stdout.write(`${await hashPassword(password)}\n`);
    });
}

export function loginCommand(): Command {
  return new Command('login')
    .description('Log in to an Askbook server, and print a token for ASKBOOK_TOKEN')
    .argument('[user]', 'default: ASKBOOK_USER, with ASKBOOK_PASSWORD')
    .requiredOption('--db <url>', "the server's address", process.env.ASKBOOK_SERVER || undefined)
    .action(async (user: string | undefined, { db }: { db: string }) => {
      const { token } = await requestToken(db, user, { askSecret: readSecret });
      process.stdout.write(`${token}\n`);
    });
}
