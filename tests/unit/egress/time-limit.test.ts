import { once } from 'node:events';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { timeLimit } from '../../../kernel-lib/src/egress/index.js';

test('a time limit fires though garbage is collected while it waits', async () => {
  setFlagsFromString('--expose-gc');
  const signal = timeLimit(200, new AbortController().signal);
  const aborted = once(signal, 'abort');
  await nextTurn();
  runInNewContext('gc')();
  await aborted;
  expect(signal.reason.name).toBe('TimeoutError');
}, 10_000);

test("it ends with the caller's signal, for the caller's reason", () => {
  const caller = new AbortController();
  const signal = timeLimit(Infinity, caller.signal);
  caller.abort('stopped');
  expect(signal.reason).toBe('stopped');
});
