import { cpus } from 'node:os';

/** Milliseconds so far: on the clock, of idle cores, and of this process's threads. */
interface CpuSample {
  readonly wall: number;
  readonly idle: number;
  readonly own: number;
}

const SHORTEST_WINDOW_MS = 300;
/** A core that is free for less of the time than this holds the others up more than it helps. */
const WORTHWHILE_SHARE = 0.7;

function sampleCpu(): CpuSample {
  const { user, system } = process.cpuUsage();
  const idle = cpus().reduce((sum, { times }) => sum + times.idle, 0);
  return { wall: performance.now(), idle, own: (user + system) / 1000 };
}

/**
 * Gives how many threads to use now. llama.cpp's threads spin while they wait for each other, so
 * one that shares its core with a query or a browser slows them all many times over.
 */
export function threadBudget(most: number, sample = sampleCpu): () => number {
  let last = sample();
  let threads = most;
  return () => {
    const now = sample();
    if (now.wall - last.wall >= SHORTEST_WINDOW_MS) {
      const cores = (now.idle - last.idle + now.own - last.own) / (now.wall - last.wall);
      threads = Math.max(1, Math.min(most, Math.floor(cores + 1 - WORTHWHILE_SHARE)));
      last = now;
    }
    return threads;
  };
}
