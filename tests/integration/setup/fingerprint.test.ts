import { expect, it } from 'vitest';
import { fingerprint } from '../../../kernel-lib/setup/fingerprint.js';
import { scratchFolder } from '../../support/scratch-folder.js';

const stampOf = (cell, others = {}) =>
  fingerprint(
    scratchFolder({ 'notebooks/a.ipynb': JSON.stringify({ cells: [cell] }), ...others }),
    ['notebooks'],
  );

it('asks for no rebuild after a notebook was only run', () => {
  const fresh = stampOf({ source: ['%ask ', 'revenue'], outputs: [] });
  const pins = { 'notebooks/askbook.pins.yaml': 'version: 1' };
  expect(stampOf({ source: '%ask revenue', outputs: [{}] }, pins)).toBe(fresh);
  expect(stampOf({ source: '%ask orders', outputs: [] })).not.toBe(fresh);
});
