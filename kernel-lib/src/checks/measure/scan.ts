import { groupBy, type AskbookError, type Cell } from '../../protocol/index.js';
import { columnsUsed } from '../columns-used.js';
import type { Check } from '../define/check.js';
import { ownFault, type CheckContext } from './context.js';
import { tableLabel } from './find-names.js';
import { groupLabel, MOST_GROUPS, requireSoundGroups, type Measurement } from './measurement.js';
import type { ScanPart } from './scan-part.js';
import { aggregatesOf, scanSql } from './scan-sql.js';

/** PostgreSQL takes 1,664 columns in a result. */
const MOST_AGGREGATES = 1_000;

type Outcomes = [Check, Measurement | AskbookError][];

/** Measures the checks with one query for each table and grouping. */
export async function scanTables(parts: readonly ScanPart[], context: CheckContext) {
  const scans = groupBy(parts, ({ from, by }) => JSON.stringify([from, by]));
  return (await Promise.all([...scans.values()].map((some) => scanApart(some, context)))).flat();
}

/** A scan that fails is halved, until the checks at fault stand alone. */
async function scanApart(parts: readonly ScanPart[], context: CheckContext): Promise<Outcomes> {
  const [first, second] = parts;
  if (!first) return [];
  try {
    if (!second || aggregatesOf(parts).size <= MOST_AGGREGATES) return await scan(parts, context);
  } catch (error) {
    const fault = ownFault(error);
    if (!second || (fault.problem.code === 'timeout' && !(await isCountable(first, context))))
      return parts.map(({ check }) => [check, fault]);
  }
  const half = Math.ceil(parts.length / 2);
  const halves = [parts.slice(0, half), parts.slice(half)];
  return (await Promise.all(halves.map((some) => scanApart(some, context)))).flat();
}

/** Where even a count takes too long, so would each half. */
async function isCountable({ from }: ScanPart, context: CheckContext): Promise<boolean> {
  try {
    await context.run(await context.admit(`SELECT count(*) FROM ${from}`));
    return true;
  } catch (error) {
    ownFault(error);
    return false;
  }
}

async function scan(parts: readonly ScanPart[], context: CheckContext): Promise<Outcomes> {
  const query = await context.admit(scanSql(parts, context.catalog), MOST_GROUPS);
  const result = await context.run(query);
  const { by = [] } = parts[0] ?? {};
  const personal = context.showsPersonal(query, result);
  requireSoundGroups(result, by, personal);
  const places = new Map([...aggregatesOf(parts).keys()].map((sql, at) => [sql, by.length + at]));
  const cell = (row: readonly Cell[], sql: string) => row[places.get(sql) ?? -1];

  async function measured(part: ScanPart): Promise<Outcomes[number]> {
    const { check, table, figures, blame, windows } = part;
    const { kind } = check.written;
    // Admitted for its text, which then shows the scope.
    const alone =
      parts.length > 1 ? await context.admit(scanSql([part], context.catalog), MOST_GROUPS) : query;
    const atFault = part.columns.filter((_, at) =>
      result.rows.some((row) => Number(cell(row, blame[at] ?? '')) > 0),
    );
    const columns = atFault.length > 0 ? atFault : part.columns;
    const tested = async () => {
      const sql = `SELECT ${figures[0]?.value ?? ''} FROM ${part.from}`;
      const used = columnsUsed((await context.admit(sql)).outline()).get(table) ?? [];
      return [...used].filter((name) => name !== part.span?.time);
    };
    const measurement: Measurement = {
      table: tableLabel(table, context),
      columns: kind === 'sql' && columns.length === 0 ? await tested() : columns,
      sql: alone.displaySql,
      unit: kind === 'freshness' ? 'hours' : 'rows',
      windows,
      isTotal: kind === 'volume',
      sensitive: kind === 'freshness' && personal[places.get(figures[0]?.value ?? '') ?? -1],
      series: result.rows.map((row) => ({
        label: groupLabel(by, row),
        points: figures.map(({ rows, value }) => part.read(cell(row, rows), cell(row, value))),
      })),
    };
    return [check, measurement];
  }
  return Promise.all(parts.map(measured));
}
