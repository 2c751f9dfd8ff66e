import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { markAt, OUTPUT_MIME } from '../../../kernel-lib/src/protocol/index.js';
import { renderAnswer } from '../../../kernel-lib/src/render/index.js';
import { openSession } from '../../../kernel-lib/src/session/index.js';

const TODAY = '2026-03-15';
const WARM_UP = { retail: 'how many stores are there?', vpn: 'how many connections are there?' };

/**
 * Runs a scene in a real session, and keeps all that the page can be asked to show. With `onlyBar`,
 * no other bar can be drilled into.
 */
export async function record(scene, { onlyBar } = {}) {
  const cwd = mkdtempSync(join(tmpdir(), 'askbook-walkthrough-'));
  const folders = { ASKBOOK_CHECK_RUNS: cwd, ASKBOOK_AUDIT: cwd, ASKBOOK_MODELS: cwd };
  const session = openSession({
    ...{ cwd, today: TODAY, as: scene.as, model: 'none' },
    project: fileURLToPath(new URL(`../../../semantic/${scene.project}`, import.meta.url)),
    env: { ...folders, ASKBOOK_CACHE: process.env.ASKBOOK_CACHE, LLM_MODE: 'local' },
  });
  try {
    await session.run('ask', { question: WARM_UP[scene.project] });
    const { steps, output } = await run(session, scene);
    const { actionPlan } = output.answer.figures ?? {};
    const report = actionPlan && readFileSync(join(cwd, actionPlan), 'utf8');
    for (const [at, step] of steps.entries()) step.stopped = (await run(session, scene, at)).output;
    const models = await session.run('model', {});
    const drills = await recordDrills(session, output, onlyBar);
    const { model, text } = models;
    return { ...scene, today: TODAY, steps, output, drills, report, models: { model, text } };
  } finally {
    await session.close();
    rmSync(cwd, { recursive: true, force: true });
  }
}

/** With `stopAt`, the run is cancelled as it reaches that step. */
async function run(session, { operation = 'ask', question }, stopAt?) {
  const stop = new AbortController();
  const steps = [];
  const answer = await session.run(operation, operation === 'ask' ? { question } : {}, {
    signal: stop.signal,
    onEvent({ kind, label, detail }) {
      if (kind !== 'step') return;
      if (steps.at(-1)?.label !== label) steps.push({ label, detail });
      if (steps.length - 1 === stopAt) stop.abort();
    },
  });
  return { steps, output: outputOf(answer, operation === 'ask') };
}

/** For each bar, what it offers and where each offer leads. */
async function recordDrills(session, { answer: { origin, sql, rowCap, columns }, chart }, onlyBar) {
  if (!origin || !chart) return [];
  const [series] = chart.panels[0].series;
  const drills = [];
  for (const at of series.y.keys()) {
    const input = { origin, shown: { sql, rowCap }, mark: markAt(chart, series, at, columns) };
    const name = input.mark.keys.map(({ text }) => text).join(', ');
    const { offers } =
      onlyBar && name !== onlyBar ? { offers: [] } : await session.run('drill', input);
    for (const offer of offers) {
      const answer = await session.run('drill', { ...input, choice: offer.id });
      offer.output = outputOf(answer, offer.kind !== 'rows');
    }
    drills.push({ name, offers });
  }
  return drills;
}

function outputOf(answer, chart) {
  if (answer.status === 'failed') throw new Error(answer.text);
  return renderAnswer(answer, { chart })[OUTPUT_MIME];
}
