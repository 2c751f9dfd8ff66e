import { expect, test } from 'vitest';
import { useExample } from '../../support/example-data.js';

const { rows, rowsWithOtherThreads } = useExample('vpn');
const TODAY = '2026-03-18';
const checksum = (where) => `SELECT count(*) > 0, sum(hash(c)) FROM connections c WHERE ${where}`;

test('there are 33 columns, each documented', async () => {
  const sql = `SELECT count(*), count(comment) FROM duckdb_columns() WHERE NOT internal`;
  expect(await rows(TODAY, sql)).toEqual([['33', '33']]);
});

test('the documented traps are in the data', async () => {
  const sql = `SELECT list(DISTINCT outcome) FILTER (error_code = 'USER_CANCELLED'),
      bool_and(length(country) = 2), bool_or(country = 'NA'), mode(app_version),
      count(DISTINCT app_version) > 3, bool_and((outcome = 'success') = (error_code IS NULL)),
      min(started_at)::DATE, max(started_at)::DATE
    FROM connections`;
  expect(await rows(TODAY, sql)).toEqual([
    [['failure'], true, true, '1.13.5', true, true, '2025-11-01', '2026-03-17'],
  ]);
});

test('the number of threads makes no difference', async () => {
  const sql = checksum('true');
  expect(await rowsWithOtherThreads(TODAY, sql)).toEqual(await rows(TODAY, sql));
});

test('days before the planted regressions stay as they were', async () => {
  const sql = checksum("started_at >= '2026-01-01' AND started_at < '2026-03-04'");
  const earlier = await rows(TODAY, sql);
  expect(earlier[0][0]).toBe(true);
  expect(await rows('2026-05-02', sql)).toEqual(earlier);
});

test.each([
  ["country = 'PK' AND protocol = 'WireGuard'", "(outcome = 'failure')::INTEGER", 14],
  ["platform = 'Android' AND os_version = '15' AND outcome = 'success'", 'connect_time_ms', 10],
  ["server_city = 'Frankfurt'", "(error_code IS NOT DISTINCT FROM 'AUTH_FAILED')::INTEGER", 7],
  ["platform = 'iOS'", '(network_type IS NULL)::INTEGER', 5],
])('1.13.5 has lately got worse where %s', async (segment, measure, days) => {
  const [[before], [after]] = await rows(
    TODAY,
    `SELECT avg(${measure}), started_at >= DATE '${TODAY}' - ${days} AS recent
     FROM connections WHERE app_version = '1.13.5' AND ${segment} GROUP BY recent ORDER BY recent`,
  );
  expect(after).toBeGreaterThan(2.5 * Number(before) + 0.1);
});
