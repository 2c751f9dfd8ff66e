import type { Filter } from '../../../semantic/index.js';
import type { Outcome } from './investigate.js';
import { wayOf, type Settings } from './settings.js';

/** The first segment that pushes the way that was asked about, as filters. */
export function focusOf(outcome: Outcome, direction: Settings['direction']): Filter[] | undefined {
  const { search, change, dimensions } = outcome;
  const way = wayOf(direction, change);
  const driver = search?.drivers.find(({ excess }) => excess * way > 0);
  return driver?.segment.map(({ dimension, value }) => {
    const { path: member = '', type } = dimensions[dimension] ?? {};
    if (value === null) return { member, operator: 'is_null', values: [] };
    const stored =
      type === 'boolean' ? value === 'true' : type === 'number' ? Number(value) : value;
    const isExact = typeof stored !== 'number' || Math.abs(stored) <= Number.MAX_SAFE_INTEGER;
    return { member, operator: 'in', values: [isExact ? stored : value] };
  });
}
