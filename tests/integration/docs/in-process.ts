import { vi } from 'vitest';
import { main } from '../../../kernel-lib/src/cli/index.js';

const notHere = () => Promise.reject(new Error('An example started a kernel or a server'));

/** Runs the command line in this process, which saves a start for each example. */
export async function askbook(words: string[], cwd = process.cwd()) {
  let output = '';
  const keep = (text) => Boolean((output += text));
  const spies = [
    ...[process.stdout, process.stderr].map((stream) => vi.spyOn(stream, 'write')),
    ...['log', 'error'].map((level) => vi.spyOn(console, level)),
  ].map((spy) => spy.mockImplementation(keep));
  const before = process.cwd();
  const listening = process.stdout.listenerCount('error');
  process.chdir(cwd);
  try {
    await main(['node', 'askbook', ...words], notHere, notHere);
    return { code: process.exitCode ?? 0, output };
  } finally {
    process.exitCode = undefined;
    process.chdir(before);
    for (const added of process.stdout.listeners('error').slice(listening))
      process.stdout.off('error', added);
    for (const spy of spies) spy.mockRestore();
  }
}

/** A schedule checks the spelling of its command, and as a dry run it starts nothing. */
export function parseOnly([command, ...rest]: string[]) {
  const scheduled = command === 'schedule' ? rest : ['0 7 * * *', command, ...rest];
  return askbook(['schedule', '--dry-run', ...scheduled]);
}
