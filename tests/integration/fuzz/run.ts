// Runs each fuzzer for a while, with a new seed.
//
//   npm run fuzz -- [--seconds 20] [--seed N] [--only PATTERN] [magics] [questions] [files] [guard]
import { randomInt } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { startVitest } from 'vitest/node';

const HANG_SECONDS = 45;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    seconds: { type: 'string', default: '20' },
    only: { type: 'string' },
    seed: { type: 'string', default: String(randomInt(2 ** 30)) },
  },
});
if (!/^[1-9]\d*$/.test(values.seconds) || !/^\d+$/.test(values.seed)) {
  console.error('--seconds and --seed each take a whole number.');
  process.exit(2);
}

console.log(`Fuzzing each property for ${values.seconds} s. To repeat: --seed ${values.seed}`);
const folder = mkdtempSync(join(tmpdir(), 'askbook-fuzz-'));
const input = join(folder, 'input.txt');
writeFileSync(input, '');
Object.assign(process.env, {
  ASKBOOK_TEST_FUZZ_SECONDS: values.seconds,
  ASKBOOK_TEST_FUZZ_SEED: values.seed,
  ASKBOOK_TEST_FUZZ_INPUT: input,
});
const watch = setInterval(() => {
  if (Date.now() - statSync(input).mtimeMs < HANG_SECONDS * 1000) return;
  console.error(`The input in ${input} has taken more than ${HANG_SECONDS} s.`);
  process.kill(Number(readFileSync(`${input}.pid`, 'utf8')), 'SIGKILL');
  process.exit(1);
}, 1000);

const names = positionals.length > 0 ? positionals : [''];
await startVitest(
  'test',
  names.map((name) => `tests/integration/fuzz/${name}`),
  {
    config: 'tests/config/vitest.config.js',
    run: true,
    testTimeout: 0,
    maxWorkers: 1,
    testNamePattern: values.only,
  },
);
clearInterval(watch);
rmSync(folder, { recursive: true });
