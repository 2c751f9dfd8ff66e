import { spawnSync } from 'node:child_process';
import { rmSync, truncateSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { scratchFolder } from '../../support/scratch-folder.js';

const MEGABYTES = 4;

/** A disk of its own for this test. Only root on Linux can mount one: elsewhere the test skips. */
export function smallDisk({ skip }) {
  const folder = scratchFolder();
  const mounted = spawnSync('mount', ['-t', 'tmpfs', '-o', `size=${MEGABYTES}m`, 'tmpfs', folder]);
  if (mounted.status !== 0) skip('No small disk can be mounted here.');
  onTestFinished(() => void spawnSync('umount', ['--lazy', folder]));
  const ballast = join(folder, 'ballast');
  return {
    folder,
    /** With a little room, a write starts well and stops halfway. */
    fill(room = 0) {
      try {
        writeFileSync(ballast, Buffer.alloc(MEGABYTES * 2 ** 20 + 1));
      } catch {
        truncateSync(ballast, statSync(ballast).size - room);
      }
    },
    free: () => rmSync(ballast),
  };
}
