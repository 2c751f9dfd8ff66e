import { shorten } from '../protocol/index.js';
import { listed } from '../semantic/index.js';
import { countsFailures, type Check } from './define/check.js';
import type { Amount } from './define/limits.js';
import type { CheckKind, CheckResult } from './run.js';
import { faultOf, formatObserved, LONGEST_LABEL, MOST_NAMED, windowWords } from './wording.js';

const TITLES: Readonly<Record<CheckKind, string>> = {
  volume: 'Rows in',
  freshness: 'Freshness of',
  nulls: 'Missing values in',
  duplicates: 'Duplicates in',
  accepted_values: 'Accepted values of',
  range: 'Range of',
  references: 'References from',
  schema: 'Columns of',
  metric: '',
  sql: 'Custom check of',
};

function expectationOf(check: Check): string {
  const { written, limits, by, columns } = check;
  if (written.kind === 'schema')
    return `the same ${formatObserved(Object.keys(written.columns).length, 'columns')} and types`;
  const isRows = countsFailures(written.kind) || written.kind === 'volume';
  const amount = ({ form, value, typed }: Amount) =>
    form === 'number' && isRows ? formatObserved(value, 'rows') : typed;
  const { amber, red } = limits;
  const { above, below, rise, fall } = amber ?? red ?? {};
  const counts = countsFailures(written.kind);
  const fault = counts ? ` ${faultOf(check, columns)}` : written.kind === 'freshness' ? ' old' : '';
  const most = above && (above.value === 0 && isRows ? 'no rows' : `at most ${amount(above)}`);
  const fixed = joined([below && `at least ${amount(below)}`, most], ' and ');
  const changes = joined([rise && `${rise.typed} above`, fall && `${fall.typed} below`], ' or ');
  const usual = changes && `${counts ? 'failing rows ' : ''}at most ${changes} usual`;
  const trips = [
    red?.below && `below ${amount(red.below)}`,
    red?.above && `above ${amount(red.above)}`,
    red?.rise && `past a rise of ${red.rise.typed}`,
    red?.fall && `past a fall of ${red.fall.typed}`,
  ];
  const each = by.length > 0 ? `, for each ${listed(by, MOST_NAMED)}` : '';
  const outer = amber && red ? `; red ${joined(trips, ' or ')}` : '';
  return `${joined([fixed && fixed + fault, usual], ', and ')}${windowWords(check)}${each}${outer}`;
}

function joined(parts: readonly (string | undefined)[], word: string): string {
  return parts.filter(Boolean).join(word);
}

/** The part of a result that its definition settles. `subject` is a metric's title. */
export function describeCheck(
  check: Check,
  subject?: string,
): Pick<CheckResult, 'id' | 'title' | 'kind' | 'expectation' | 'cause' | 'fix'> {
  const { id, written, table = 'the data', columns, by } = check;
  const { kind, title, cause, fix } = written;
  const about = columns.length === 1 ? `${table}.${columns.join()}` : table;
  const what = kind === 'metric' ? (subject ?? written.metric) : `${TITLES[kind]} ${about}`;
  return {
    ...{ id, kind, expectation: expectationOf(check) },
    title: shorten(
      title ?? (by.length > 0 ? `${what} by ${listed(by, MOST_NAMED)}` : what),
      LONGEST_LABEL,
    ),
    ...(cause !== undefined && { cause }),
    ...(fix !== undefined && { fix }),
  };
}
