import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readOutput } from '../../../labextension/src/card/read-output.js';
import { AskbookError, CHART_KINDS, OUTPUT_MIME } from '../../../kernel-lib/src/protocol/index.js';
import { renderAnswer, renderPlot } from '../../../kernel-lib/src/render/index.js';
import { column, day, result, times } from './tables.js';

const sales = result(
  'day:date, shop:text, units, profit',
  times(6, (n) => [day(n % 3), n < 3 ? 'a' : 'b', n + 1, 3 - n]),
);
const chart = (options) => renderPlot(sales, options)[OUTPUT_MIME].chart;

test('follows its options, and chooses the rest', () => {
  expect(chart({ y: 'units', title: 'Units' })).toMatchObject({
    kind: 'line',
    title: 'Units',
    panels: [{ series: [{ name: 'a', y: [1, 2, 3] }, { name: 'b' }] }],
  });
  expect(chart({ kind: 'scatter', color: 'shop' })).toMatchObject({
    x: { name: 'units' },
    panels: [{ y: { name: 'profit' } }],
  });
  expect(chart({ kind: 'histogram', x: 'PROFIT' }).x.name).toBe('profit');
});

test('keeps slices with the same label apart', () => {
  expect(chart({ kind: 'pie', x: 'shop', y: 'units' }).categories).toHaveLength(6);
});

test.each([
  [{ x: 'store' }, /no column "store" to use as x/],
  [{ y: 'shop' }, /shop does not hold numbers/],
  [{ kind: 'radar' }, /line, bar, pie, histogram, scatter/],
  [{ colour: 'shop' }, /no option "colour"/],
  [{ kind: 'pie', y: 'profit' }, /negative values/],
  ['bar', /as an object/],
])('refuses %j, naming the columns', (options, cause) => {
  const problem = {
    code: 'usage',
    cause: expect.stringMatching(cause),
    remedy: expect.stringContaining('day (date), shop (text), units (number)'),
  };
  expect(() => chart(options)).toThrow(expect.objectContaining({ problem }));
});

const CELLS = {
  number: fc.oneof(
    fc.integer({ min: 0, max: 12 }),
    fc.double({ noNaN: true, noDefaultInfinity: true }),
    fc.constantFrom('NaN', '9007199254740993', 2024),
  ),
  text: fc.oneof(fc.constantFrom('a', 'b', 'Mon', '0-9', '2024-01'), fc.string({ unit: 'binary' })),
  date: fc.oneof(fc.nat(40).map(day), fc.constant('infinity')),
  other: fc.jsonValue({ maxDepth: 1 }),
};
const columns = fc.array(
  fc.tuple(
    fc.constantFrom('a', 'n', 'id', 'year', 'month', 'share', 'bin'),
    fc.constantFrom('number', 'number', ...Object.keys(CELLS)),
  ),
  { minLength: 1, maxLength: 4 },
);
const tables = columns.chain((pairs) =>
  fc
    .array(fc.tuple(...pairs.map(([, type]) => fc.option(CELLS[type]))), {
      maxLength: 30,
      size: 'max',
    })
    .map((rows) => result('a', rows, { columns: pairs.map((pair) => column(...pair)) })),
);

test('any table gives a usage error, or an output that the extension accepts', () => {
  const accepted = fc.property(
    tables,
    fc.constantFrom(undefined, ...CHART_KINDS),
    (table, kind) => {
      const bundles = [renderAnswer(table, { chart: true })];
      try {
        bundles.push(renderPlot(table, { kind }));
      } catch (error) {
        if (!(error instanceof AskbookError)) throw error;
      }
      for (const bundle of bundles) {
        expect(readOutput(JSON.parse(JSON.stringify(bundle[OUTPUT_MIME])))).toBeDefined();
      }
    },
  );
  fc.assert(accepted, { seed: 1, numRuns: 600 });
});
