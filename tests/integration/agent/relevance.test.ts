import { expect, it } from 'vitest';
import { telemetryPrompts } from '../../support/telemetry-prompts.js';

it('sends every definition that a question needs, in 40% of the full prompt or less', async () => {
  for (const { question, sent, full, lost } of await telemetryPrompts()) {
    expect.soft(lost, question).toEqual([]);
    expect.soft(sent.length / full.length, question).toBeLessThan(0.4);
  }
});
