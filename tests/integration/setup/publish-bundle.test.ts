import { accessSync, constants, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { layout } from '../../../kernel-lib/setup/layout.js';
import { publishBundle } from '../../../kernel-lib/setup/publish-bundle.js';
import { scratchFolder } from '../../support/scratch-folder.js';

const WEEK = 7 * 24 * 3600 * 1000;

function publish(folder, chunk, now) {
  const file = (name, entry) => ({ path: join(folder, name), contents: Buffer.from(chunk), entry });
  publishBundle(folder, [file('main.js', true), file(chunk, false)], now);
  return readdirSync(folder).filter((name) => name.startsWith('chunk'));
}

test('a chunk outlives its build, however old that is, and is removed later', () => {
  const folder = scratchFolder();
  publish(folder, 'chunk-a.js', 0);
  expect(publish(folder, 'chunk-b.js', WEEK)).toEqual(['chunk-a.js', 'chunk-b.js']);
  expect(publish(folder, 'chunk-b.js', WEEK + 1000)).toEqual(['chunk-a.js', 'chunk-b.js']);
  expect(publish(folder, 'chunk-c.js', 2 * WEEK)).toEqual(['chunk-b.js', 'chunk-c.js']);
  expect(readFileSync(join(folder, 'main.js'), 'utf8')).toBe('chunk-c.js');
});

test('the built command can be run as a program', () => {
  const { bundle } = layout();
  accessSync(bundle, constants.X_OK);
  expect(readFileSync(bundle, 'utf8')).toMatch(/^#!\/usr\/bin\/env node\n/);
});
