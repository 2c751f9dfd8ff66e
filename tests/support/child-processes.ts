import { execFileSync } from 'node:child_process';

/** The ids of the model workers that a process has started. Not for Windows. */
export function modelWorkersOf(parent) {
  return execFileSync('ps', ['-A', '-ww', '-o', 'pid=,ppid=,args='], { encoding: 'utf8' })
    .split('\n')
    .map((line) => line.trim().split(/\s+/))
    .filter(([, ppid, ...args]) => Number(ppid) === parent && /model-worker/.test(args.join()))
    .map(([pid]) => Number(pid));
}

/** A zombie, which waits only to be reaped, does not count. */
export function isRunning(pid) {
  const listing = execFileSync('ps', ['-A', '-o', 'pid=,stat='], { encoding: 'utf8' });
  return new RegExp(`^\\s*${pid} +[^Z ]`, 'm').test(listing);
}
