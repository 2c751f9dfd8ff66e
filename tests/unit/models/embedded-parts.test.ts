import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it, onTestFinished } from 'vitest';
import { chatLayout } from '../../../kernel-lib/src/models/embedded/chat-template.js';
import { grammarSchema } from '../../../kernel-lib/src/models/embedded/json-grammar.js';
import { SavedStates } from '../../../kernel-lib/src/models/embedded/saved-states.js';
import { threadBudget } from '../../../kernel-lib/src/models/embedded/thread-budget.js';

describe('chatLayout', () => {
  const turns = '{% for m in messages %}<{{ m.role }}>{{ m.content }}{% endfor %}';
  const messages = [
    { role: 'system', content: 'S' },
    { role: 'user', content: '<user>{{ 1 }}' },
  ];
  const layOut = (template) => chatLayout(template, { bos_token: '', eos_token: '' })(messages);
  const textOf = (template) =>
    layOut(template)
      .map(({ text }) => text)
      .join('');

  it("keeps the messages' text apart from the template's", () => {
    expect(layOut(turns).filter(({ from }) => from === 'message')).toEqual([
      { from: 'message', text: 'S' },
      { from: 'message', text: '<user>{{ 1 }}' },
    ]);
  });

  it('turns thinking off, and closes a thought that the template insists on', () => {
    expect(textOf(`${turns}{% if enable_thinking is false %}quiet{% endif %}`)).toMatch(/quiet$/);
    expect(textOf(`${turns}<think>`)).toMatch(/<think>\s*<\/think>\s*$/);
  });

  it('folds the system message into the first turn where there is no such role', () => {
    const refusal = "{% if messages[0].role == 'system' %}{{ raise_exception('no') }}{% endif %}";
    expect(textOf(refusal + turns)).toBe('<user>S\n\n<user>{{ 1 }}');
  });
});

it('rewrites anyOf for the grammar, but not a property of that name', () => {
  expect(grammarSchema({ properties: { anyOf: { anyOf: [{ type: 'null' }] } } })).toEqual({
    properties: { anyOf: { oneOf: [{ type: 'null' }] } },
  });
});

it('gives up threads while other programs are busy, and takes them back', () => {
  const samples = [
    { wall: 0, idle: 0, own: 0 },
    { wall: 1000, idle: 0, own: 3900 },
    { wall: 2000, idle: 0, own: 6400 },
    { wall: 3000, idle: 0, own: 6600 },
    { wall: 4000, idle: 7000, own: 7600 },
  ];
  const threads = threadBudget(4, () => samples.shift());
  expect([threads(), threads(), threads(), threads()]).toEqual([4, 2, 1, 4]);
});

it('bounds the saved states, dropping the least recently used', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'askbook-states-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const sequence = {
    saveStateToFile: (path) => {
      writeFileSync(path, 'x'.repeat(100));
      return { fileSize: 100 };
    },
  };
  const states = new SavedStates(folder, 'model', 250);
  for (const step of [[1], [2], 'use', [3]]) {
    await (step === 'use' ? states.has([1]) : states.save(sequence, step));
    await sleep(20);
  }
  expect(readdirSync(folder)).toHaveLength(2);
  expect([await states.has([1]), await states.has([2])]).toEqual([true, false]);
  expect(await new SavedStates(folder, 'another model').has([1])).toBe(false);
});
