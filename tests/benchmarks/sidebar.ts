// How soon Stop ends a query or a model's request, and how quickly the sidebar is served, measured
// from a client of the built kernel.
//   npm run build && npx tsx tests/benchmarks/sidebar.ts
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { RUNNING_MIME } from '../../kernel-lib/src/protocol/index.js';
import { openComm } from '../support/comm.js';
import { startTestKernel } from '../support/kernel.js';
import { startScriptedModel } from '../support/scripted-model.js';

const RUNS = 20;
const ENDLESS =
  'SELECT count(*) FROM range(1000000) a, range(10000000) b WHERE a.range + b.range = 7';

const model = await startScriptedModel(() => ({ hang: true, after: 'SELECT' }));
const project = fileURLToPath(new URL('../../semantic/retail', import.meta.url));

async function connected() {
  const kernel = await startTestKernel({ env: { ...model.env, ASKBOOK_MODEL: 'ollama:scripted' } });
  const comm = await openComm(kernel);
  await comm.run('connect', { sources: [project] });
  return { kernel, comm };
}

/** `prepare` starts the work, and gives what is to be timed. */
async function measure(name, prepare) {
  const times = [];
  for (let run = 0; run <= RUNS; run++) {
    const timed = await prepare(run);
    const started = performance.now();
    await timed();
    if (run > 0) times.push(performance.now() - started);
  }
  times.sort((a, b) => a - b);
  console.log(
    `${name}: median ${times[RUNS / 2].toFixed(0)} ms, worst ${times.at(-1).toFixed(0)} ms`,
  );
}

const stopping = (id, ended) => () => (comm.send({ kind: 'cancel', id }), ended());
const answered = (operation, input, reply) => () => async () => {
  const { answer } = await comm.run(operation, input, reply);
  if (answer.status !== 'answered') throw new Error(answer.text);
};

let fresh;
// Each run stops a little later, across the time in which a new connection loads the agent.
await measure('Stop a query right after connecting', async (at) => {
  await fresh?.kernel.stop();
  fresh = await connected();
  const run = fresh.comm.run('sql', { sql: ENDLESS });
  await sleep(200 + at * 25);
  return () => (fresh.comm.send({ kind: 'cancel', id: run.id }), run);
});
await fresh.kernel.stop();

const { kernel, comm } = await connected();
await measure('Stop a query in the sidebar', async () => {
  const run = comm.run('sql', { sql: ENDLESS });
  await sleep(150);
  return stopping(run.id, () => run);
});
await measure('Stop a query in a cell', async () => {
  const cell = kernel.run(`%sql ${ENDLESS}`, { stop_on_error: false });
  const shown = await kernel.waitFor((m) => m.parent === cell.id && m.content.data?.[RUNNING_MIME]);
  return stopping(shown.content.data[RUNNING_MIME].id, () => cell);
});
await measure('Stop a model, until its server sees the hang-up', async () => {
  const next = model.requests.length;
  const run = comm.run('ask', { question: 'what is odd about orders?', generate: true });
  while (!model.requests[next]) await sleep(5);
  return stopping(run.id, async () => {
    await run;
    while (!model.requests[next].aborted) await sleep(1);
  });
});
await measure('First questions', answered('suggest', {}));
await measure(
  'A compiled answer',
  answered('ask', { question: 'revenue by channel', deferPin: true }, 'output'),
);
await measure('Follow-ups', answered('suggest', {}));
await measure('A completion', answered('complete', { text: 'revenue in the We' }));
await measure('The catalog', answered('catalog', {}));

await kernel.stop();
await model.close();
