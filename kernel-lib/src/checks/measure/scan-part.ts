import { DateTime } from 'luxon';
import type { Window } from '../../grounding/index.js';
import {
  numberOf,
  sqlName,
  sqlTableName,
  type CatalogTable,
  type Cell,
} from '../../protocol/index.js';
import { addDays } from '../../semantic/index.js';
import type { Check } from '../define/check.js';
import { enclosedSql } from './authors-sql.js';
import type { CheckContext } from './context.js';
import { findColumn, requireTable, timeColumn } from './find-names.js';
import type { Point } from './measurement.js';
import { rowTest } from './row-test.js';
import { spanOf, windowsOf, withinSql } from './windows.js';

const HOUR_MS = 3_600_000;

/** One check's share of a scan of its table. */
export interface ScanPart {
  readonly check: Check;
  readonly table: CatalogTable;
  /** Parts with the same `from` and `by` can be measured in one query. */
  readonly from: string;
  readonly by: readonly string[];
  readonly columns: readonly string[];
  readonly join?: string;
  readonly windows: readonly Window[];
  /** No other rows matter to it. */
  readonly span?: { readonly time: string; readonly window: Window };
  /** For each window: the rows examined, and the value. */
  readonly figures: readonly { readonly rows: string; readonly value: string }[];
  /** For each column: its failing rows in the current window. */
  readonly blame: readonly string[];
  read(rows: Cell | undefined, value: Cell | undefined): Point;
}

function filtered(aggregate: string, ...tests: (string | undefined)[]): string {
  const given = tests.filter((test) => test !== undefined);
  return given.length > 0 ? `${aggregate} FILTER (WHERE ${given.join(' AND ')})` : aggregate;
}

export function scanPart(check: Check, position: number, context: CheckContext): ScanPart {
  const { catalog, day } = context;
  const table = requireTable(check.table ?? '', context);
  const by = check.by.map((name) => findColumn(name, table).name);
  const where = check.where && enclosedSql(check.where, day);
  const common = { check, table, from: sqlTableName(table, catalog), by };

  if (check.written.kind === 'freshness') {
    const column = timeColumn(check.columns[0], table, context, 'column');
    const time = sqlName(column.name, catalog);
    // One row dated 2099 would keep the table fresh for good.
    const past = `${time} < DATE '${addDays(day, 1)}'`;
    const [rows = '', value = ''] = ['count(*)', `max(${time})`].map((aggregate) =>
      filtered(aggregate, where, past),
    );
    const read = (count?: Cell, newest?: Cell) => ({
      rows: Number(count),
      value: typeof newest === 'string' ? ageOf(newest, context) : null,
    });
    const columns = [column.name];
    return { ...common, columns, windows: [], figures: [{ rows, value }], blame: [], read };
  }

  const columns = check.columns.map((name) => findColumn(name, table));
  const {
    examined,
    fails,
    repeats,
    byColumn = [],
    join,
  } = rowTest(check, columns, position, context);
  const windows = windowsOf(check, day);
  const window = spanOf(windows);
  const time = window && sqlName(timeColumn(check.time, table, context, 'time').name, catalog);
  const periods = time === undefined ? [undefined] : windows.map((one) => withinSql(time, one));
  const figures = periods.map((period) => {
    const rows = filtered('count(*)', period, where, examined);
    const value = repeats
      ? `${rows} - ${filtered(`count(DISTINCT ${repeats})`, period, where, examined)}`
      : filtered('count(*)', period, where, examined, fails);
    return { rows, value };
  });
  return {
    ...{ ...common, join, windows, figures },
    columns: columns.map(({ name }) => name),
    span: window && time !== undefined ? { time, window } : undefined,
    blame:
      byColumn.length > 1
        ? byColumn.map((test) => filtered('count(*)', periods[0], where, test))
        : [],
    read: (rows, value) => ({ rows: Number(rows), value: numberOf(value) }),
  };
}

/** In hours. A date stands for its whole day, and a time without a zone is in the project's. */
function ageOf(newest: string, { now, calendar }: CheckContext): number | null {
  const start = DateTime.fromISO(newest, { zone: calendar.timeZone });
  const end = newest.length === 10 ? start.plus({ days: 1 }) : start;
  return end.isValid ? Math.max(0, (now - end.toMillis()) / HOUR_MS) : null;
}
