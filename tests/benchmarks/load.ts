// Times loading against DuckDB's read_csv and pandas.read_excel, in interleaved runs.
//
//   npm run build && npx tsx tests/benchmarks/load.ts [--python PATH] [--scale 10] [--runs 5]
//
// PATH is a Python with pandas and openpyxl. Without it, workbooks are timed alone.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { DuckDBInstance } from '@duckdb/node-api';
import { writeXlsx } from 'hucre/xlsx';
import { openSources } from '../../kernel-lib/src/session/data/open-sources.js';

const { values: options } = parseArgs({
  options: {
    python: { type: 'string' },
    scale: { type: 'string', default: '1' },
    runs: { type: 'string', default: '5' },
    only: { type: 'string' },
  },
});
const folder = mkdtempSync(join(tmpdir(), 'askbook-benchmark-'));

const orders = (count) => `
  SELECT i::INT AS id, DATE '2020-01-01' + (hash(i) % 1500)::INT AS day,
    ['West', 'East', 'North', 'South'][1 + (i % 4)::INT] AS region,
    'Customer ' || hash(i, 1) % 50000 AS customer, (hash(i, 2) % 20)::INT + 1 AS units,
    round((hash(i, 3) % 100000) / 100, 2) AS price, hash(i, 4) % 2 = 0 AS paid,
    TIMESTAMP '2020-01-01' + to_seconds((hash(i, 5) % 100000000)::INT) AS created
  FROM range(${count}) AS numbers(i)`;

async function withDuckDb(use) {
  const instance = await DuckDBInstance.create();
  const connection = await instance.connect();
  try {
    return await use(connection);
  } finally {
    connection.closeSync();
    instance.closeSync();
  }
}

/** Seconds on the clock, and of this process's CPU. A workbook's reader is another process. */
async function timed(work) {
  const [cpu, clock] = [process.cpuUsage(), performance.now()];
  await work();
  const { user, system } = process.cpuUsage(cpu);
  return { clock: (performance.now() - clock) / 1000, cpu: (user + system) / 1e6 };
}

const askbook = (file, rows) => () =>
  timed(async () => {
    const { warehouse, files } = await openSources([file], {
      cwd: folder,
      env: {},
      timeZone: 'UTC',
    });
    const [{ rowCount }] = files.tables;
    await warehouse.close();
    if (rowCount !== rows) throw new Error(`${rowCount} rows were loaded.`);
  });

const readCsv = (file) => () =>
  timed(() => withDuckDb((db) => db.run(`CREATE TABLE orders AS FROM read_csv('${file}')`)));

const PANDAS = `import sys, time, pandas, openpyxl
start = time.perf_counter(); pandas.read_excel(sys.argv[1]); print(time.perf_counter() - start)`;
const pandas = (file) => () => ({
  clock: Number(execFileSync(options.python, ['-c', PANDAS, file])),
});

async function compare(title, contenders, measures) {
  const times = Object.keys(contenders).map(() => []);
  for (let run = 0; run < Number(options.runs); run += 1) {
    for (const [at, contender] of Object.values(contenders).entries())
      times[at].push(await contender());
  }
  console.log(title);
  for (const measure of measures) {
    const medians = times.map(
      (each) => each.map((time) => time[measure]).sort((a, b) => a - b)[each.length >> 1],
    );
    const parts = Object.keys(contenders).map((name, at) => `${name} ${medians[at].toFixed(2)} s`);
    const ratio = medians.length > 1 ? `, ratio ${(medians[0] / medians[1]).toFixed(2)}` : '';
    console.log(`  median ${measure}: ${parts.join(', ')}${ratio}`);
  }
}

async function csv(rows) {
  const [clean, totalled] = [join(folder, 'clean.csv'), join(folder, 'totalled.csv')];
  await withDuckDb((db) =>
    db.run(`COPY (${orders(rows)}) TO '${clean}';
      COPY (${orders(rows)} UNION ALL BY NAME SELECT 'Grand Total' AS region, sum(units) AS units FROM (${orders(rows)})) TO '${totalled}'`),
  );
  const size = rows.toLocaleString('en');
  await compare(
    `A clean CSV file of ${size} rows`,
    { Askbook: askbook(clean, rows), read_csv: readCsv(clean) },
    ['clock', 'cpu'],
  );
  console.log(`  peak memory so far: ${Math.round(process.resourceUsage().maxRSS / 1024)} MB`);
  await compare('The same with a total under it', { Askbook: askbook(totalled, rows) }, [
    'clock',
    'cpu',
  ]);
}

async function workbook(rows) {
  const file = join(folder, 'orders.xlsx');
  const result = await withDuckDb((db) => db.runAndReadAll(orders(rows)));
  const sheets = [{ name: 'Orders', rows: [result.columnNames(), ...result.getRowsJS()] }];
  // Excel shares its strings, which is the quicker form for pandas.
  writeFileSync(file, await writeXlsx({ sheets, stringMode: 'shared' }));
  const contenders = {
    Askbook: askbook(file, rows),
    ...(options.python && { pandas: pandas(file) }),
  };
  await compare(`A workbook of ${rows.toLocaleString('en')} rows`, contenders, ['clock']);
}

try {
  if (options.only !== 'workbook') await csv(1_000_000 * Number(options.scale));
  if (options.only !== 'csv') await workbook(100_000 * Number(options.scale));
} finally {
  rmSync(folder, { recursive: true, force: true });
}
