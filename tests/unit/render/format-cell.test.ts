import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { columnFormatter, formatCell } from '../../../kernel-lib/src/protocol/index.js';
import { column } from './tables.js';

const typed = (nativeType) => column('x', 'number', { nativeType });
const money = (currency) => column('x', 'number', { format: 'currency', currency });
const percent = column('x', 'number', { format: 'percent' });

describe('formatCell', () => {
  test.each([
    [336776, column('flights'), '336,776'],
    [-1234567.5, column('x'), '-1,234,567.5'],
    [15.107954352188834, column('x'), '15.11'],
    [0.1 + 0.2, column('x'), '0.3000'],
    [40.6398, column('lat'), '40.6398'],
    [-73.7789251, column('lon'), '-73.7789251'],
    [0.000012345678912, column('x'), '0.0000123'],
    [1.5e-12, column('x'), '1.5e-12'],
    [0.999996123456, column('x'), '0.999996'],
    [2013, column('year'), '2013'],
    [2013, column('max("year")'), '2013'],
    [1492, column('founded_year'), '1492'],
    [1999, column('born'), '1999'],
    [1545, column('flight'), '1545'],
    [2013, column('count_star()'), '2,013'],
    [2013, column('orders_per_year'), '2,013'],
    [1234567, column('customerID'), '1234567'],
    [10001, column('zip'), '10001'],
    [12345, column('count(DISTINCT user_id)'), '12,345'],
    [12345, column('number_of_orders'), '12,345'],
    [12345, column('paid'), '12,345'],
    ['9007199254740993', typed('BIGINT'), '9,007,199,254,740,993'],
    ['12345678901234567890.123456789', typed('numeric'), '12,345,678,901,234,567,890.123456789'],
    ['1.000000000000000001', typed('DECIMAL(38,18)'), '1.000000000000000001'],
    [1234.5, typed('DECIMAL(18,2)'), '1,234.50'],
    ['15.1079543521888340', typed('numeric'), '15.11'],
    ['NaN', column('x'), 'NaN'],
    ['-Infinity', percent, '-Infinity'],
    [0.07, percent, '7%'],
    [1 / 3, percent, '33.33%'],
    [0.9999991234567, percent, '99.9999%'],
    [-1234.5, money('USD'), '-$1,234.50'],
    [2013, money('EUR'), '€2,013'],
    [5, money('CHF'), 'CHF 5'],
    [5.5, money('<b>'), '5.50'],
    [0.004, money('USD'), '$0.004'],
    [null, column('x', 'text'), 'NULL'],
    ['NULL', column('x', 'text'), '"NULL"'],
    ['', column('x', 'text'), '(empty)'],
    ['  ', column('x', 'text'), '"  "'],
    ['1.10', column('x', 'text'), '1.10'],
    [false, column('x', 'boolean'), 'false'],
    [[1, { a: null }], column('x', 'other'), '[1,{"a":null}]'],
    ['2024-03-01T00:00:00', column('x', 'timestamp'), '2024-03-01'],
    ['2024-03-01T00:00:00-05:00', column('x', 'timestamp'), '2024-03-01'],
    ['2024-03-01T00:00:00.000001', column('x', 'timestamp'), '2024-03-01 00:00:00.000001'],
    ['2024-03-01T09:30:00+05:30', column('x', 'timestamp'), '2024-03-01 09:30:00+05:30'],
  ])('%j in %j is %s', (cell, where, text) => expect(formatCell(cell, where)).toBe(text));

  test('a double keeps its sign and stays within one percent', () => {
    const doubles = fc.double({ noNaN: true, noDefaultInfinity: true });
    const close = fc.property(doubles, (value) => {
      const shown = Number(formatCell(value, column('x')).replaceAll(',', ''));
      expect(Math.abs(shown - value)).toBeLessThanOrEqual(Math.abs(value) * 0.01);
    });
    fc.assert(close, { seed: 1, numRuns: 2000 });
  });
});

describe('columnFormatter', () => {
  const all = (where, cells) => cells.map(columnFormatter(where, cells));

  test('lines up decimals', () => {
    expect(all(column('x'), [1, 2.5, 10 / 3])).toEqual(['1.00', '2.50', '3.33']);
    expect(all(column('x'), [1, 2.5])).toEqual(['1.0', '2.5']);
  });

  test('keeps midnight when another value has a time', () => {
    const cells = ['2024-03-01T00:00:00', '2024-03-01T01:00:00'];
    expect(all(column('x', 'timestamp'), cells)[0]).toBe('2024-03-01 00:00:00');
  });
});
