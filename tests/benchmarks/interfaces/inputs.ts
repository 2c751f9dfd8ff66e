// The data that every interface is timed on. It is kept for two days in tests/output/bench.
import { cpSync, existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { layout } from '../../../kernel-lib/setup/layout.js';
import { generateData } from '../../../kernel-lib/src/ingest/index.js';

export const TODAY = '2026-03-18';
export const USER = 'timer';

const POLICIES = `version: 1
roles:
  admin: { operations: all, tables: all }
users:
  ${USER}: { role: admin, demoPassword: ${USER}-demo }
`;
const AREAS = `fleet payroll legal clinic campus harbor studio mining transit museum energy airline
  hotel library forestry orchard`.split(/\s+/);
const THINGS =
  `asset audit badge batch budget claim contract course crew device driver grant incident
  inspection invoice lease license meter permit policy project request route sensor shift site survey
  task ticket vehicle vendor`.split(/\s+/);

/** 496 tables of 2,000 rows. Each points, by name alone, at the one before it in its area. */
function otherTables() {
  return AREAS.flatMap((area) =>
    THINGS.map((thing, at) => {
      const [own, parent] = [`${area}_${thing}`, `${area}_${THINGS.at(at - 1)}`];
      return `CREATE TABLE ${own} AS SELECT n AS ${own}_id, 1 + below(2000, n, '${own}') AS ${parent}_id,
        '${own} ' || n AS title, pick(['draft', 'active', 'closed'], n, '${own}') AS status,
        DATE '2024-01-01' + below(700, n, 'day') AS created_on, below(9000, n, 'cost') / 10 AS cost
        FROM range(1, 2001) AS numbers (n);`;
    }),
  ).join('\n');
}

const shop =
  (sales, more = '') =>
  (folder) => {
    const script = readFileSync(new URL('shop.sql', import.meta.url), 'utf8');
    writeFileSync(join(folder, 'data.sql'), `SET VARIABLE sales = ${sales};\n${script}\n${more}`);
    writeFileSync(join(folder, 'askbook.yaml'), 'version: 1\ngenerate: data.sql\ntimeZone: UTC\n');
  };

const telemetry = (rowsPerDay) => (folder) => {
  const filter = (path) => !path.endsWith('.askbook');
  cpSync(join(layout().root, 'semantic', 'vpn'), folder, { recursive: true, filter });
  const script = readFileSync(join(folder, 'data.sql'), 'utf8');
  const grown = script
    .replace('700 * if(', `${rowsPerDay} * if(`)
    .replace('BIGINT * 10000 + n', 'BIGINT * 1000000 + n');
  writeFileSync(join(folder, 'data.sql'), grown);
};

const PROJECTS = {
  'shop, 10,000 rows': shop(10_000),
  'shop, 500 tables': shop(10_000, otherTables()),
  'shop, 10M rows': shop(10_000_000),
  'vpn, 100,000 rows': telemetry(700),
  'vpn, 10M rows': telemetry(70_000),
};
export const INPUT_NAMES = Object.keys(PROJECTS);

/** Writes the input's project inside `parent`, and makes its data. */
export async function prepareInput(name, parent) {
  const folder = join(parent, name.replace(/\W+/g, '-'));
  mkdirSync(folder);
  PROJECTS[name](folder);
  writeFileSync(join(folder, 'policies.yaml'), POLICIES);
  const db = await generateData({ script: join(folder, 'data.sql'), today: TODAY });
  return { name, folder, db, exportSales: () => exportSales(db) };
}

async function exportSales(db) {
  const file = db.replace(/\.duckdb$/, '.csv');
  if (existsSync(file)) return file;
  const instance = await DuckDBInstance.create(db, { access_mode: 'READ_ONLY' });
  const connection = await instance.connect();
  await connection.run('COPY sales TO $1 (FORMAT csv)', [`${file}.draft`]);
  connection.closeSync();
  instance.closeSync();
  renameSync(`${file}.draft`, file);
  return file;
}
