// Times each feature through each interface, beside bare DuckDB behind the same interface.
//   npm run bench -- [WORD]... [--json] [--python PYTHON]
// A row is timed if its feature, interface or input holds every WORD. PYTHON has the peers of
// peers/kernel-requirements.txt; without it, they are installed in tests/output/bench.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { layout } from '../../../kernel-lib/setup/layout.js';
import { writePlan } from './bare-sql.js';
import { featuresOf } from './features.js';
import { INPUT_NAMES, prepareInput } from './inputs.js';
import { INTERFACES } from './interfaces.js';
import { START_ROWS, timeKernelStart } from './kernel-start.js';
import { installPeers } from './peer-python.js';
import { printTable, worstFirst } from './table.js';
import { compare, unlessStuck } from './timing.js';

const { values: options, positionals: words } = parseArgs({
  allowPositionals: true,
  options: { json: { type: 'boolean' }, python: { type: 'string' } },
});
const isWanted = ({ feature, through, input }) =>
  words.every((word) =>
    `${feature} ${through} ${input}`.toLowerCase().includes(word.toLowerCase()),
  );
const isTimed = (feature, through) =>
  isWanted({ ...feature, through }) && INTERFACES[through].serves(feature);

const home = join(layout().root, 'tests', 'output', 'bench');
const scratch = mkdtempSync(join(tmpdir(), 'askbook-bench-'));
Object.assign(process.env, { ASKBOOK_MODEL: 'none', ASKBOOK_CACHE: home, XDG_STATE_HOME: scratch });
const setting = { python: options.python ?? (await installPeers(home)), scratch };
const rows = [];

function add(row) {
  rows.push(row);
  const seconds = Math.round(performance.now() / 1000);
  console.error(`${seconds} s: ${row.feature}, ${row.through}, ${row.input}`, row.error ?? '');
}

/** Each input of which a row is wanted, with its data made and its plan written. */
async function prepareInputs() {
  const inputs = [];
  for (const name of INPUT_NAMES) {
    const { opening, features } = featuresOf(name);
    const wanted = Object.entries(features)
      .map(([feature, rest]) => ({ feature, input: name, ...rest }))
      .filter((it) => Object.keys(INTERFACES).some((through) => isTimed(it, through)));
    if (wanted.length === 0) continue;
    console.error(`Preparing ${name}`);
    const input = await prepareInput(name, scratch);
    inputs.push({ ...input, opening, features: await writePlan(input, opening, wanted) });
  }
  return inputs;
}

async function timeInput(through, door, input) {
  const features = input.features.filter((it) => isTimed(it, through));
  if (features.length === 0) return;
  const { peerName } = INTERFACES[through];
  const sides = await unlessStuck(door.open(input));
  try {
    await unlessStuck(sides.askbook(input.opening));
    for (const it of features) {
      const row = { feature: it.feature, through, input: input.name, peerName };
      const failed = ({ message }) => ({ error: message });
      const measured = it.kind ? sides[it.kind](it) : compare(it, sides);
      add({ ...row, ...(await unlessStuck(measured).catch(failed)) });
    }
  } finally {
    await unlessStuck(sides.close?.());
  }
}

async function timeInterface(through, inputs) {
  if (!inputs.some(({ features }) => features.some((it) => isTimed(it, through)))) return;
  const failed = (input) => (error) =>
    add({ feature: 'all', through, input, error: error.message });
  const door = await Promise.resolve(INTERFACES[through].start(setting)).catch(failed('all'));
  if (!door) return;
  for (const input of inputs) await timeInput(through, door, input).catch(failed(input.name));
  await door.close?.();
}

try {
  const starts = START_ROWS.filter(isWanted);
  if (starts.length > 0) timeKernelStart(setting, starts).forEach(add);
  const inputs = await prepareInputs();
  for (const through of Object.keys(INTERFACES)) await timeInterface(through, inputs);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
if (rows.length === 0) console.error(`No row holds all of: ${words.join(', ')}.`);
else if (options.json) console.log(JSON.stringify(worstFirst(rows)));
else printTable(worstFirst(rows));
// What is stuck would keep the process alive.
process.stdout.write('', () =>
  process.exit(rows.length > 0 && !rows.some((it) => it.error) ? 0 : 1),
);
