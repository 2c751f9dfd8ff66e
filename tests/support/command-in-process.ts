import { vi } from 'vitest';
import { main } from '../../kernel-lib/src/cli/index.js';

const notHere = () => Promise.reject(new Error('A kernel or a server needs a process of its own'));

/**
 * Runs the command line in this process, one command at a time, which saves a start for each.
 * `output` is all that it printed, and `json` parses its whole standard output.
 */
export async function askbookInProcess(words: string[], { cwd = process.cwd(), env = {} } = {}) {
  const said = { stdout: '', stderr: '', output: '' };
  const keep = (stream) => (text) => {
    for (const name of [stream, 'output']) said[name] += text;
    return true;
  };
  const spies = [
    vi.spyOn(process.stdout, 'write').mockImplementation(keep('stdout')),
    vi.spyOn(process.stderr, 'write').mockImplementation(keep('stderr')),
    vi.spyOn(console, 'log').mockImplementation(keep('stdout')),
    vi.spyOn(console, 'error').mockImplementation(keep('stderr')),
  ];
  const given = { ASKBOOK_MODEL: 'none', ...env };
  const before = { cwd: process.cwd(), env: { ...process.env } };
  const listening = process.stdout.listenerCount('error');
  process.chdir(cwd);
  Object.assign(process.env, given);
  try {
    await main(['node', 'askbook', ...words], notHere, notHere);
    return { code: process.exitCode ?? 0, ...said, json: () => JSON.parse(said.stdout) };
  } finally {
    process.exitCode = undefined;
    process.chdir(before.cwd);
    for (const name of Object.keys(given)) delete process.env[name];
    Object.assign(process.env, before.env);
    for (const added of process.stdout.listeners('error').slice(listening))
      process.stdout.off('error', added);
    for (const spy of spies) spy.mockRestore();
  }
}
