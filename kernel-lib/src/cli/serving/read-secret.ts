import { createInterface } from 'node:readline/promises';
import { Writable } from 'node:stream';
import { AskbookError } from '../../protocol/index.js';

/** A line that is typed unseen, or piped in. Never an argument, which other users could see. */
export async function readSecret(prompt: string): Promise<string> {
  const { stdin, stderr } = process;
  const unseen = new Writable({ write: (_chunk, _encoding, done) => done() });
  const lines = createInterface({ input: stdin, output: unseen, terminal: stdin.isTTY });
  if (stdin.isTTY) stderr.write(prompt);
  const first = await lines[Symbol.asyncIterator]().next();
  lines.close();
  if (stdin.isTTY) stderr.write('\n');
  if (!first.done && first.value) return first.value;
  throw new AskbookError('usage', 'No password was given.', 'Type it, or pipe it in.');
}
