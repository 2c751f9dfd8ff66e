import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Cell } from '../../../kernel-lib/src/kernel/cell/cell.js';
import { LiveOutput } from '../../../kernel-lib/src/kernel/cell/live-output.js';
import { createAnswer } from '../../../kernel-lib/src/protocol/index.js';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function follow() {
  const sent = [];
  const publish = (type, { data, transient }) =>
    sent.push({ type, text: data?.['text/plain'], id: transient?.display_id });
  const live = new LiveOutput(new Cell({ publish }, { content: {} }, 1));
  const finish = (text) => live.finish(createAnswer({ text }), { chart: true, last: true });
  return { sent, live, finish, onEvent: live.follow('Working', true) };
}

test('quick work shows no steps', () => {
  const { sent, onEvent, finish } = follow();
  onEvent({ kind: 'step', label: 'Running' });
  vi.advanceTimersByTime(90);
  finish('Done.');
  vi.runAllTimers();
  expect(sent).toMatchObject([{ type: 'execute_result', text: 'Done.' }]);
});

test('steps, rows and the final answer share one output', () => {
  const { sent, onEvent, finish } = follow();
  for (let word = 1; word <= 200; word++) {
    onEvent({ kind: 'step', label: 'Writing', detail: String(word) });
    vi.advanceTimersByTime(1);
  }
  onEvent({ kind: 'answer', answer: createAnswer({ text: 'Rows.' }) });
  onEvent({ kind: 'step', label: 'Explaining' });
  vi.advanceTimersByTime(30);
  expect(sent.at(-1).text).toBe('Rows.');
  finish('Done.');
  vi.runAllTimers();
  expect(sent.map(({ text }) => text)).toEqual(['Writing: 100', 'Writing: 200', 'Rows.', 'Done.']);
  expect(sent.slice(1)).toMatchObject(
    Array(3).fill({ type: 'update_display_data', id: sent[0].id }),
  );
});

test('steps are taken away when no answer follows', () => {
  const { sent, live } = follow();
  vi.runAllTimers();
  live.remove();
  expect(sent.map(({ type }) => type)).toEqual(['display_data', 'clear_output']);
});
