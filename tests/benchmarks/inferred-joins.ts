// The joins inferred from Parquet files, against the foreign keys that their publishers declare.
//   npx tsx tests/benchmarks/inferred-joins.ts datasets/chinook spider/world_1
import { inferModel } from '../../kernel-lib/src/grounding/index.js';
import { Workspace } from '../../kernel-lib/src/session/workspace.js';
import { databaseFolder, readTables } from '../support/benchmark-data.js';

const plain = (condition) => condition.replace(/["{}]/g, '').toLowerCase();
const totals = { right: 0, undeclared: 0, missed: 0 };

for (const name of process.argv.slice(2)) {
  const folder = databaseFolder(...name.split('/'));
  const declared = readTables(folder).flatMap(({ name: child, foreignKeys = [] }) =>
    foreignKeys
      .filter(({ references }) => references.table !== child)
      .map(({ columns, references: to }) =>
        plain(
          columns
            .map((column, i) => `${child}.${column} = ${to.table}.${to.columns[i]}`)
            .join(' AND '),
        ),
      ),
  );
  const workspace = new Workspace({ db: [folder] });
  const connection = await workspace.connection();
  const catalog = await connection.catalog();
  await connection.query('SELECT 1');
  const started = performance.now();
  const query = (sql, signal) => connection.query(sql, { signal });
  const { cubes } = await inferModel({ catalog, tables: catalog.tables, query });
  const ms = Math.round(performance.now() - started);
  await workspace.close();

  const tableOf = (cube) => cubes.find((one) => one.name === cube).from.table;
  const found = cubes.flatMap(({ from, joins }) =>
    joins.map(({ to, sql }) =>
      plain(sql.replaceAll('{CUBE}', from.table).replaceAll(`{${to}}`, tableOf(to))),
    ),
  );
  const undeclared = found.filter((join) => !declared.includes(join));
  const missed = declared.filter((join) => !found.includes(join));
  console.log(`${name}: ${found.length} joins in ${ms} ms, ${declared.length} declared`);
  // A database that declares no keys says nothing about which joins are right.
  if (declared.length === 0) continue;
  for (const join of undeclared) console.log(`  undeclared: ${join}`);
  for (const join of missed) console.log(`  missed: ${join}`);
  totals.right += found.length - undeclared.length;
  totals.undeclared += undeclared.length;
  totals.missed += missed.length;
}

const { right, undeclared, missed } = totals;
console.log(`precision ${right}/${right + undeclared}, recall ${right}/${right + missed}`);
