// After a change to a prompt, delete NAME-run.jsonl and record it again with a real model:
//   askbook eval tests/benchmarks/new-wordings/NAME.yaml --project semantic/NAME \
//     --today 2026-03-18 --record tests/integration/evals/NAME-run.jsonl
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { openSession } from '../../../kernel-lib/src/session/index.js';

const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const SLOW = 180_000;

function open(name) {
  const project = path(`../../../semantic/${name}`);
  const session = openSession({ project, model: 'none', today: '2026-03-18' });
  onTestFinished(() => session.close());
  return session;
}

test.each(['retail', 'vpn'])(
  'a run of %s recorded with a real model replays in full, and scores no worse',
  async (name) => {
    const [session, run] = [open(name), path(`${name}-run.jsonl`)];
    const file = path(`../../benchmarks/new-wordings/${name}.yaml`);
    const { summary } = await session.run('eval', { show: run });
    const replayed = await session.run('eval', { file, replay: run });
    expect(summary.modelCalls).toBeGreaterThan(0);
    expect(replayed.summary.unrecorded, 'A prompt has changed: record the run again').toEqual([]);
    expect(replayed.summary.questions).toBe(summary.questions);
    expect(replayed.summary.right).toBeGreaterThanOrEqual(summary.right);
    expect(replayed.summary.wrong).toBeLessThanOrEqual(summary.wrong);
  },
  SLOW,
);

test.each([
  ['retail', 51, 0],
  ['vpn', 50, 0],
])(
  'with no model, %s has %i right or more, %i wrong at most, and no leak',
  async (name, right, wrong) => {
    const { summary, figures, questions } = await open(name).run('eval', {});
    const wrongOnes = questions.filter(({ outcome }) => outcome === 'wrong').map(({ id }) => id);
    expect(summary.brokenGold).toEqual([]);
    expect(summary.right).toBeGreaterThanOrEqual(right);
    expect(summary.wrong, wrongOnes.join()).toBeLessThanOrEqual(wrong);
    expect(figures.leaks).toBe(0);
  },
  SLOW,
);
