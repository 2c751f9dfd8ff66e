import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const HEARTBEAT_MS = 2_000;
const SILENT_MS = 60_000;
const RETRY_MS = 100;

/**
 * Does `work` while no other process holds `folder`. The folder holds one file named after its
 * owner, so clearing away a dead owner can never remove a live one that has just arrived.
 * @template T
 * @param {string} folder
 * @param {() => Promise<T>} work
 * @param {{ signal?: AbortSignal, onWait?: () => void }} [options]
 */
export async function withLock(folder, work, { signal, onWait } = {}) {
  const owner = `${process.pid}.${randomUUID()}`;
  for (let tries = 0; !acquire(folder, owner); tries++) {
    if (tries === 1) onWait?.();
    await sleep(RETRY_MS, undefined, { signal });
  }
  const file = join(folder, owner);
  const heartbeat = setInterval(
    () => fs.utimes(file, new Date(), new Date(), () => undefined),
    HEARTBEAT_MS,
  );
  try {
    return await work();
  } finally {
    clearInterval(heartbeat);
    fs.rmSync(file, { force: true });
  }
}

/**
 * @param {string} folder
 * @param {string} owner
 */
function acquire(folder, owner) {
  const claim = `${folder}.${owner}`;
  fs.mkdirSync(claim, { recursive: true });
  fs.writeFileSync(join(claim, owner), '');
  try {
    clearAbandoned(folder);
    fs.renameSync(claim, folder);
    return true;
  } catch {
    fs.rmSync(claim, { recursive: true });
    return false;
  }
}

/** @param {string} folder */
function clearAbandoned(folder) {
  if (!fs.existsSync(folder)) return;
  for (const owner of fs.readdirSync(folder)) {
    const file = join(folder, owner);
    // After a restart, a dead owner's process id may belong to something else.
    const silent = Date.now() - fs.statSync(file).mtimeMs > SILENT_MS;
    if (silent || !isRunning(parseInt(owner))) fs.rmSync(file);
  }
  fs.rmdirSync(folder);
}

/** @param {number} pid */
function isRunning(pid) {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return /** @type {NodeJS.ErrnoException} */ (error).code === 'EPERM';
  }
}
