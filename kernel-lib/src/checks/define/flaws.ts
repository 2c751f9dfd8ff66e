import { countsFailures, type Check } from './check.js';
import { fixedAmounts } from './limits.js';

/** A cause and a remedy, if the check cannot mean what its author meant. */
export function flawOf(check: Check): [string, string] | undefined {
  const { written, columns, limits } = check;
  const { kind } = written;
  if (kind === 'schema') return undefined;
  if ('column' in written && 'columns' in written)
    return ['It has both "column" and "columns".', 'Keep one of the two.'];
  if (countsFailures(kind) && kind !== 'sql' && columns.length === 0)
    return ['"column" is missing.', 'Add it, or "columns" with a list.'];
  if (kind === 'range' && written.min === undefined && written.max === undefined)
    return ['The range has no ends.', 'Add "min", "max" or both.'];
  if (kind === 'references' && [written.key ?? columns].flat().length !== columns.length)
    return ['"key" and "columns" differ in length.', 'Name one key for each column.'];
  if (kind === 'sql') {
    if ((written.sql === undefined) === (written.fails_when === undefined))
      return ['It needs either "sql" or "fails_when".', 'Give exactly one of the two.'];
    if (written.fails_when !== undefined && written.table === undefined)
      return ['"table" is missing.', 'Name the table whose rows "fails_when" tests.'];
    if (written.sql !== undefined && (check.days ?? check.where ?? check.by[0]) !== undefined)
      return [
        'A whole query takes no "days", "where", "by", "rise" or "fall".',
        'Write that into the query, where {today} is the date, or use "fails_when".',
      ];
  }
  if (!limits.amber && !limits.red) {
    const example = kind === 'freshness' ? '2 days' : '{ above: 10% }, or red: { rise: 50% }';
    return ['The check has no limit.', `Add one, such as red: ${example}.`];
  }
  if (check.time !== undefined && check.days === undefined)
    return ['"time" makes no window by itself.', 'Add "days".'];
  if ('history' in written && check.history === 0)
    return ['"history" is not used by any limit.', 'Add one with "rise" or "fall".'];
  return limitFlaw(check);
}

function limitFlaw({ written, limits, history }: Check): [string, string] | undefined {
  const { kind } = written;
  if (kind === 'freshness' && (history > 0 || (limits.amber?.below ?? limits.red?.below)))
    return ['Freshness takes only an age as its limit.', 'Write it as red: 2 days.'];
  if (kind === 'volume' && [written.amber, written.red].some((one) => typeof one === 'string'))
    return ['A lone number could be the least or the most rows.', 'Write red: { below: 1000 }.'];
  if (
    [limits.amber, limits.red].some((limit) => (limit?.fall?.value ?? 0) >= 1) &&
    kind !== 'metric'
  )
    return ['A count cannot fall by more than 100%.', 'Give a smaller "fall".'];
  for (const { form, value, typed } of fixedAmounts(limits)) {
    if (kind === 'freshness' && form !== 'time')
      return [`The limit ${typed} is no length of time.`, 'Write it as 36 hours or 2 days.'];
    if (kind !== 'freshness' && form === 'time')
      return [`The limit ${typed} is a length of time.`, 'Give a number or a percentage.'];
    if (kind === 'volume' && form === 'share')
      return [
        `The limit ${typed} is no number of rows.`,
        `For a change, write { fall: ${typed} }.`,
      ];
    if (kind !== 'metric' && form === 'number' && !Number.isInteger(value))
      return [`The limit ${typed} is no number of rows.`, 'Write a share with %, such as 5%.'];
  }
  return undefined;
}
