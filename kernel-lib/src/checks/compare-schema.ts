import type { CheckOf } from './define/check.js';
import { describeCheck } from './describe-check.js';
import type { CheckContext } from './measure/context.js';
import { requireTable, named, tableLabel } from './measure/find-names.js';
import type { CheckResult } from './run.js';

/** Red for a column that is gone or has another type, and amber for a new one. */
export function compareSchema(check: CheckOf<'schema'>, context: CheckContext): CheckResult {
  const table = requireTable(check.written.table, context);
  const expected = Object.entries(check.written.columns).map(([name, type]) => ({
    name,
    type,
    column: named(table.columns, name, (column) => [column.name]),
  }));
  const spelling = (type: string) => type.toLowerCase().replaceAll(' ', '');
  const broken = expected.flatMap(({ name, type, column }) => {
    if (!column) return [{ name, change: `${name} is gone` }];
    const isSame = [column.type, column.nativeType].map(spelling).includes(spelling(type));
    return isSame ? [] : [{ name, change: `${name} is ${column.nativeType}, not ${type}` }];
  });
  const added = table.columns
    .filter((column) => !expected.some((each) => each.column === column))
    .map(({ name }) => ({ name, change: `${name} is new` }));
  const changes = [...broken, ...added];
  return {
    ...describeCheck(check),
    table: tableLabel(table, context),
    columns: changes.map(({ name }) => name),
    state: broken.length > 0 ? 'red' : added.length > 0 ? 'amber' : 'green',
    observed: changes.length,
    unit: 'columns',
    finding:
      changes.length > 0
        ? `The columns have changed: ${changes.map(({ change }) => change).join('; ')}.`
        : 'No column has changed.',
    rowsExamined: null,
    rowsFailing: null,
    sql: null,
  };
}
