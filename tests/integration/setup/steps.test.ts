import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { renameSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { layout } from '../../../kernel-lib/setup/layout.js';
import { runQuietly } from '../../../kernel-lib/setup/programs.js';
import { createProgress } from '../../../kernel-lib/setup/progress.js';
import { runStep } from '../../../kernel-lib/setup/step.js';
import { scratchFolder } from '../../support/scratch-folder.js';

const setupFolder = new URL('../../../kernel-lib/setup/', import.meta.url);

function checkout(root = scratchFolder({ 'src/a.ts': 'one', 'other.txt': '' })) {
  const runs: string[] = [];
  const lines: string[] = [];
  const context = {
    paths: layout(root),
    progress: createProgress((line) => lines.push(line)),
    signal: new AbortController().signal,
  };
  const build = (work = async () => {}) =>
    runStep(context, {
      name: 'build',
      label: 'Building',
      sources: ['src'],
      outputs: [join(root, 'out')],
      async run(_signal, interrupted) {
        runs.push(interrupted ? 'recovery' : 'run');
        writeFileSync(join(root, 'out'), '');
        await work();
      },
    });
  return { root, runs, lines, build };
}

test('a second run does nothing and says nothing, whatever the dates and other files', async () => {
  const { root, runs, lines, build } = checkout();
  await build();
  utimesSync(join(root, 'src/a.ts'), 1, 1);
  writeFileSync(join(root, 'other.txt'), 'changed');
  await build();
  expect(runs).toEqual(['run']);
  expect(lines).toEqual(['Building...', expect.stringMatching(/^Building: done/)]);
});

test.each([
  ['edited', (root) => writeFileSync(join(root, 'src/a.ts'), 'two')],
  ['added', (root) => writeFileSync(join(root, 'src/b.ts'), '')],
  ['renamed', (root) => renameSync(join(root, 'src/a.ts'), join(root, 'src/b.ts'))],
  ['missing from the output', (root) => rmSync(join(root, 'out'))],
])('a step runs again when a file is %s', async (_, change) => {
  const { root, runs, build } = checkout();
  await build();
  change(root);
  await build();
  expect(runs).toEqual(['run', 'run']);
});

test('a source edited during its step is not taken as built', async () => {
  const { root, runs, build } = checkout();
  await build(async () => writeFileSync(join(root, 'src/a.ts'), 'two'));
  await build();
  expect(runs).toHaveLength(2);
});

test('a moved checkout keeps its builds', async () => {
  const { root, build } = checkout();
  await build();
  const elsewhere = join(scratchFolder(), 'moved');
  renameSync(root, elsewhere);
  const moved = checkout(elsewhere);
  await moved.build();
  expect(moved.runs).toEqual([]);
});

test('set-ups at the same time run a step once, and all wait for it', async () => {
  const { runs, lines, build } = checkout();
  await Promise.all([1, 2, 3].map(() => build(() => sleep(400))));
  expect(runs).toEqual(['run']);
  expect(lines).toContain('Building: waiting for another set-up to finish');
});

test('a set-up that was killed leaves no lock in the way, and its step is redone', async () => {
  const { root, runs, build } = checkout();
  const script = `
    import { createProgress, layout, runStep } from '${new URL('index.js', setupFolder)}';
    const context = { paths: layout(process.cwd()), progress: createProgress(console.log) };
    const run = () => new Promise(() => {});
    await runStep(context, { name: 'build', label: '', sources: ['src'], outputs: [], run });`;
  const child = spawn(process.execPath, ['--input-type=module', '-e', script], { cwd: root });
  await once(child.stdout, 'data');
  child.kill('SIGKILL');
  await once(child, 'close');
  await build();
  expect(runs).toEqual(['recovery']);
});

test('a program that fails is reported with its last words and a remedy', async () => {
  const command = [process.execPath, '-e', 'console.error("disk", "full"); process.exit(3)'];
  await expect(runQuietly(command, { remedy: 'Free some.' })).rejects.toThrow(
    /disk full\nFree some\.$/,
  );
});
