import { sqlTableName } from '../../protocol/index.js';
import { columnsUsed } from '../columns-used.js';
import type { Check } from '../define/check.js';
import { datedSql } from './authors-sql.js';
import { cannotRun, type CheckContext } from './context.js';
import { findColumn, requireTable, tableLabel } from './find-names.js';
import type { Measurement } from './measurement.js';

/** The author's query returns the failing rows. They are counted, and never fetched. */
export async function measureQuery(check: Check, sql: string, context: CheckContext) {
  const dated = datedSql(sql, context.day);
  const used = columnsUsed((await context.admit(dated)).outline());
  const table =
    check.table === undefined ? [...used.keys()][0] : requireTable(check.table, context);
  if (!table) cannotRun('The query reads no table.', 'Select the failing rows of one.');
  const query = await context.admit(
    [
      `SELECT (SELECT count(*) FROM ${sqlTableName(table, context.catalog)}) AS rows_examined,`,
      '  count(*) AS rows_failing',
      `FROM (\n${dated}\n) AS failing`,
    ].join('\n'),
  );
  const [rows = 0, value = 0] = (await context.run(query)).rows[0]?.map(Number) ?? [];
  const named = check.columns.map((name) => findColumn(name, table).name);
  const measurement: Measurement = {
    table: tableLabel(table, context),
    columns: named.length > 0 ? named : [...(used.get(table) ?? [])],
    sql: query.displaySql,
    unit: 'rows',
    windows: [],
    // A query may find what the table lacks, and so more rows than it has.
    series: [{ points: [{ rows: Math.max(rows, value), value }] }],
  };
  return measurement;
}
