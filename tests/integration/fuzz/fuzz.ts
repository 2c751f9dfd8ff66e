import { writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect } from 'vitest';
import { PROBLEM_KINDS } from '../../../kernel-lib/src/protocol/index.js';

const SECONDS = Number(process.env.ASKBOOK_TEST_FUZZ_SECONDS ?? 0);
const SEED = Number(process.env.ASKBOOK_TEST_FUZZ_SEED ?? 1);
const INPUT_FILE = process.env.ASKBOOK_TEST_FUZZ_INPUT;
const SHRINKING_MS = 2000;
/** Many times what any input should take, so that only a runaway fails on a slow machine. */
const MOST_CPU_SECONDS = 4;

/** True under `npm run fuzz`. */
export const isLongRun = SECONDS > 0;

/** Checks `runs` inputs. A long run goes on in such batches, and reports every kind of failure. */
export async function fuzz(inputs, runs, check) {
  const end = Date.now() + SECONDS * 1000;
  const failures = new Map();
  let count = 0;
  if (isLongRun) writeFileSync(`${INPUT_FILE}.pid`, String(process.pid));
  do {
    let failedAt = Infinity;
    const property = fc.asyncProperty(inputs, async (input) => {
      if (Date.now() - failedAt > SHRINKING_MS) return;
      // Nothing in this process can stop a hang, so the runner watches this file.
      if (isLongRun) writeFileSync(INPUT_FILE, fc.stringify(input));
      try {
        await check(input);
      } catch (error) {
        failedAt = Math.min(failedAt, Date.now());
        throw error;
      }
    });
    const result = await fc.check(property, { seed: SEED + count, numRuns: runs, unbiased: true });
    count += result.numRuns;
    if (!result.failed) continue;
    const message = brief(String(result.errorInstance));
    const input = brief(fc.stringify(result.counterexample[0]));
    failures.set(message.replace(/\d+/g, '').slice(0, 60), `${message}\n  for ${input}`);
  } while (Date.now() < end);
  if (isLongRun) console.log(`${count} inputs`, ...failures.values());
  if (failures.size > 0)
    throw new Error(isLongRun ? `Seed ${SEED} failed.` : [...failures.values()].join());
}

const brief = (text) =>
  text
    .replace(/([^]{1,40}?)\1{9,}/g, (run, unit) => `«${unit}×${run.length / unit.length}»`)
    .slice(0, 1200);

/** Fails if the work hangs on the processor, as a regular expression that backtracks does. */
export async function promptly(work) {
  const before = process.cpuUsage();
  const result = await work();
  expect(process.cpuUsage(before).user / 1e6, 'Slow').toBeLessThan(MOST_CPU_SECONDS);
  return result;
}

export function expectExplained({ code, cause, remedy }) {
  expect(Object.keys(PROBLEM_KINDS)).toContain(code);
  expect(code, cause).not.toBe('internal');
  expect(cause).toMatch(/\w/);
  expect(remedy).toMatch(/\w/);
}

export const oneOf = (...choices) => fc.constantFrom(...choices);

/** A template whose gaps are generators. */
export const shaped = (words, ...gaps) =>
  fc.tuple(...gaps).map((values) => String.raw({ raw: words }, ...values));

const ODD = [...'\'"`\\$%{}()[];,.-+*/#=<>?!:@&|_^~ \t\n\r\0\u00a0\u200b\u2028\u0301’“İß😀'];
const piecesOf = (text) => text.match(/\w+|[^]/gu) ?? [];

/** The samples with a few pieces dropped, swapped, borrowed from one another or added from `words`. */
export function mutated(samples, words) {
  const word = fc.oneof(
    { arbitrary: oneOf(...words).map((each) => ` ${each} `), weight: 3 },
    oneOf(...words, ...ODD),
    oneOf(...ODD),
  );
  const edit = fc.record({ kind: fc.nat(5), at: fc.nat(), to: fc.nat(), span: fc.nat(7), word });
  return fc
    .tuple(samples, samples, fc.array(edit, { maxLength: 3 }))
    .map(([sample, other, edits]) => {
      const [pieces, donor] = [piecesOf(sample), piecesOf(other)];
      for (const { kind, span, word, ...where } of edits) {
        const [at, to] = [where.at % (pieces.length + 1), where.to % (donor.length + 1)];
        if (kind === 0) pieces.splice(at, 1 + (span >> 1));
        else if (kind === 1) pieces.splice(at, 1, word);
        else if (kind === 2) pieces.splice(at, 0, ...donor.slice(to, to + 2 * span));
        else if (kind === 3) pieces.splice(to, 0, ...pieces.splice(at, 2));
        else pieces.splice(at, 0, word);
      }
      return pieces.join('');
    });
}

/** The samples with a short run of their pieces repeated, up to `length` characters in all. */
export function pumped(samples, length) {
  return fc.tuple(samples, fc.nat(), fc.nat(4)).map(([sample, place, span]) => {
    const pieces = piecesOf(sample);
    const at = place % Math.max(1, pieces.length);
    const run = pieces.slice(at, at + 1 + span).join('') || ' ';
    const times = Math.max(0, Math.floor((length - sample.length) / run.length));
    return pieces.toSpliced(at, 0, run.repeat(times)).join('');
  });
}
