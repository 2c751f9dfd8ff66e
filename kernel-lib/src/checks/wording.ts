import { shorten } from '../protocol/index.js';
import { listed } from '../semantic/index.js';
import { countsFailures, type Check } from './define/check.js';
import type { Amount } from './define/limits.js';
import type { CheckKind, CheckResult, CheckState, CheckUnit } from './run.js';

export const STATE_MARKS: Readonly<Record<CheckState, string>> = {
  green: '✓ green',
  amber: '! amber',
  red: '✗ red',
};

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
const MOST_NAMED = 3;
/** A value in the data may run to pages. */
export const LONGEST_LABEL = 200;

export function formatObserved(value: number | null, unit: CheckUnit): string {
  if (value === null) return '–';
  const digits = (number: number) =>
    number.toLocaleString(
      'en',
      Math.abs(number) >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 },
    );
  // 99.97% is not all of something.
  if (unit === 'share') return value > 0.999 && value < 1 ? '99.9%' : `${digits(value * 100)}%`;
  if (unit === 'hours' && value >= 72) return `${digits(value / 24)} days`;
  const text = digits(unit === 'hours' ? Math.round(value * 10) / 10 : value);
  const isCounted = ['rows', 'hours', 'columns'].includes(unit);
  return `${text} ${isCounted && text === '1' ? unit.slice(0, -1) : unit}`.trim();
}

export function windowWords({ days }: Check): string {
  return days === undefined ? '' : days === 1 ? ' yesterday' : ` in the last ${days} days`;
}

/** What failing rows do, as a verb phrase. */
export function faultOf({ written }: Check, columns: readonly string[], isOne = false): string {
  const verb = (plural: string, singular = `${plural}s`) => (isOne ? singular : plural);
  const [has, any] = [verb('have', 'has'), listed(columns, MOST_NAMED, 'or')];
  switch (written.kind) {
    case 'nulls':
      return `${verb('lack')} ${any}`;
    case 'duplicates':
      return `${verb('repeat')} an earlier ${listed(columns, MOST_NAMED)}`;
    case 'accepted_values':
      return `${has} ${any} other than ${listed(written.values, MOST_NAMED, 'or')}`;
    case 'range': {
      const ends = [written.min && `below ${written.min}`, written.max && `above ${written.max}`];
      return `${has} ${any} ${ends.filter(Boolean).join(' or ')}`;
    }
    case 'references':
      return `${verb('find')} no match in ${written.to}`;
    default:
      return `${verb('break')} the rule`;
  }
}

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
