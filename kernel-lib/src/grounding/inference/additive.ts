import { splitName } from '../../protocol/index.js';
import type { Field, Relation } from './relation.js';

const set = (words: string) => new Set(words.split(' '));

const AMOUNTS = set(
  'amount amt total subtotal revenue sales profit quantity qty units cost costs spend spent ' +
    'tax taxes fee fees freight earnings expense expenses refund refunds payment payments tip ' +
    'tips commission clicks impressions',
);
/** Rates, levels, running figures and labels, whose sum means nothing. */
const NOT_ADDITIVE = set(
  'unit per each rate ratio percent percentage pct perc share avg average mean median min max ' +
    'minimum maximum price list standard score rank rating index year month day date time type ' +
    'status category class code flag is has margin balance stock inventory hand limit level ' +
    'threshold target reorder cumulative running ytd mtd qtd rolling lifetime last latest ' +
    'previous prior growth change factor weight gpa method term terms lat latitude lon longitude',
);

/** A row of these is on offer, not sold, so that its cost or fee is a unit price. */
const PRICED = /^(product|item|part|sku|plan|service|material|fare|tariff|price)$/;

/** Whether the name says plainly that the column's sum means something. */
export function addsUp({ column, stem }: Field, { noun }: Relation): boolean {
  if (column.type !== 'number' || stem !== undefined) return false;
  const words = splitName(column.name);
  if (words.some((word) => NOT_ADDITIVE.has(word))) return false;
  // In `tax_bracket` or `sales_person` the amount only qualifies some other noun.
  const head = words.findIndex((word) =>
    /^(of|in|usd|eur|gbp|cents|sold|paid|ordered)$/.test(word),
  );
  const amount = words.at(head > 0 ? head - 1 : -1) ?? '';
  return (
    AMOUNTS.has(amount) && !(PRICED.test(noun) && /^(cost|fee|tax|amount|commission)$/.test(amount))
  );
}
