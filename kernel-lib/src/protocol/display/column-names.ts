import type { Column } from '../table.js';

const PERIODS = ['year', 'quarter', 'month', 'week', 'day', 'hour', 'minute'] as const;
export type Period = (typeof PERIODS)[number];

const PERIOD_ALIASES: Readonly<Record<string, Period>> = {
  yr: 'year',
  fy: 'year',
  qtr: 'quarter',
  dow: 'day',
  isodow: 'day',
  doy: 'day',
  weekday: 'day',
  dayofweek: 'day',
  hr: 'hour',
};
const COUNT = /^(count|cnt|n|num|freq|frequency)$/;
const MEASURE =
  /^(sum|total|avg|average|mean|median|stddev|per|amount|revenue|sales|price|cost|profit|qty|quantity|rate|ratio|share|pct|percent|percentage|distinct|unique)$/;
const ID =
  /^(id|uid|uuid|key|pk|fk|code|no|nr|num|number|zip|zipcode|postcode|phone|sku|isbn|ean|port|version|rank|rn|index)$/;

/** What a reader calls the column: its title and unit, where the model has them. */
export function columnLabel({ name, title = name, unit }: Column): string {
  const said = !unit || ` ${splitName(title).join(' ')} `.includes(` ${unit.toLowerCase()} `);
  return said ? title : `${title} (${unit})`;
}

/** The words of a name in lower case: `customerID`, `customer_id` and `Customer Id` agree. */
export function splitName(name: string): string[] {
  return name
    .replace(/(\p{Lu}{2})s(?!\p{Ll})/gu, '$1S')
    .replace(/([\p{Ll}\p{N}])(\p{Lu})/gu, '$1 $2')
    .replace(/(\p{Lu})(\p{Lu}\p{Ll})/gu, '$1 $2')
    .replaceAll('%', ' percent ')
    .toLowerCase()
    .split(/[^\p{L}\p{M}\p{N}]+/u)
    .filter(Boolean);
}

export function isCountName(name: string): boolean {
  const words = splitName(name);
  if (words[0] === 'number' && words[1] === 'of') return true;
  // `num_orders` counts orders; `order_num` names one.
  return words.some((word, at) => COUNT.test(word) && (word !== 'num' || at === 0));
}

/** True when the name itself says that the column is an amount. */
export function isMeasureName(name: string): boolean {
  return isCountName(name) || splitName(name).some((word) => MEASURE.test(word));
}

/** True for numbers that name a thing, which nobody adds up. */
export function isIdName(name: string): boolean {
  const words = splitName(name);
  if (isCountName(name) || /^(sum|total|avg|average|mean)$/.test(words[0] ?? '')) return false;
  if (words.includes('per')) return false;
  return ID.test(words.at(-1) ?? '') || words[0] === 'id' || /(编号|编码)$/.test(name);
}

/** The calendar unit that the column numbers: `order_year` does, `orders_per_year` does not. */
export function periodOf(name: string): Period | undefined {
  const words = splitName(name);
  if (words.some((word) => /^(per|this|last|next|prior|previous)$/.test(word))) return undefined;
  if (isCountName(name) || /^(sum|total|avg|average|mean)$/.test(words[0] ?? '')) return undefined;
  if (/^(extract|date ?part)\b/.test(words.join(' '))) return words.map(asPeriod).find(Boolean);
  const first = asPeriod(words[0]);
  if (first && (/^\w+\(/.test(name) || /^(of|num|number|no)$/.test(words[1] ?? ''))) return first;
  return asPeriod(words.at(-1));
}

function asPeriod(word = ''): Period | undefined {
  if (Object.hasOwn(PERIOD_ALIASES, word)) return PERIOD_ALIASES[word];
  return PERIODS.find((period) => period === word);
}
