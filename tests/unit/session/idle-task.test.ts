import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { IdleTask } from '../../../kernel-lib/src/session/idle-task.js';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

test('background work waits for a running query, and then runs once', async () => {
  const [idle, task] = [new IdleTask(), vi.fn(async () => {})];
  idle.schedule(task);
  void idle.holdDuring(new Promise((end) => setTimeout(end, 5000)));
  await vi.advanceTimersByTimeAsync(5100);
  expect(task).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(1000);
  await idle.holdDuring(Promise.resolve());
  await vi.advanceTimersByTimeAsync(1000);
  expect(task).toHaveBeenCalledOnce();
});

test('a later task takes the place of one that waits, and stops one that runs', async () => {
  const [idle, dropped, started] = [new IdleTask(), vi.fn(), vi.fn(async () => {})];
  idle.schedule(dropped);
  idle.schedule(started);
  await vi.advanceTimersByTimeAsync(1000);
  idle.schedule(dropped);
  idle.cancel();
  await vi.advanceTimersByTimeAsync(1000);
  expect(dropped).not.toHaveBeenCalled();
  expect(started.mock.calls[0][0].aborted).toBe(true);
});
