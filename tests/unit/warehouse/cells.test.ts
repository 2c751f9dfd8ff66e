import fc from 'fast-check';
import { expect, test } from 'vitest';
import { exactCell, floatCell, jsonCell } from '../../../kernel-lib/src/warehouse/number-cells.js';
import { isoTimestamp, zoneOffsets } from '../../../kernel-lib/src/warehouse/time-cells.js';

const check = (property) => fc.assert(property, { seed: 1, numRuns: 300 });

test('a decimal never loses a digit', () => {
  const digits = fc
    .bigInt(-(10n ** 22n), 10n ** 22n)
    .chain((n) => fc.bigInt(n < 0n ? n : 0n, n < 0n ? 0n : n));
  check(
    fc.property(digits, fc.integer({ min: 0, max: 20 }), (unscaled, scale) => {
      const cell = exactCell(`${unscaled}e-${scale}`);
      const [, whole, fraction = '', exponent = 0] = /^(-?\d+)(?:\.(\d+))?(?:e(.+))?$/.exec(
        String(cell),
      );
      const shift = BigInt(60 + Number(exponent) - fraction.length);
      expect(BigInt(whole + fraction) * 10n ** shift).toBe(unscaled * 10n ** BigInt(60 - scale));
    }),
  );
});

test('a 4-byte float is written as a decimal that gives it back', () => {
  const floats = fc.float({ noNaN: true, noDefaultInfinity: true });
  check(fc.property(floats, (value) => Math.fround(floatCell(value)) === value));
});

test('JSON keeps its strings, and the numbers that a double would change', () => {
  check(
    fc.property(fc.array(fc.string()), (texts) => {
      expect(jsonCell(JSON.stringify(texts))).toEqual(texts);
    }),
  );
  expect(jsonCell('[1e-400, 1e400, 1.50, 0.10000000000000000001]')).toEqual([
    '1e-400',
    '1e400',
    1.5,
    '0.10000000000000000001',
  ]);
});

test.each(['UTC', 'Asia/Kathmandu', 'Australia/Lord_Howe'])(
  'a time in %s is still the same instant',
  (zone) => {
    const offsets = zoneOffsets(zone);
    const instants = fc.integer({ min: 0, max: 4e12 });
    check(
      fc.property(
        instants,
        (ms) => Date.parse(isoTimestamp(BigInt(ms) * 1_000_000n, offsets)) === ms,
      ),
    );
  },
);
