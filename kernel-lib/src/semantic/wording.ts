import pluralize from 'pluralize';
import { findCube, findMember } from './lookup.js';
import type { Quantity } from './metric-query.js';
import type { SemanticModel } from './model.js';

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** `late_fee` becomes "Late fee". */
export function titleOf(name: string): string {
  const words = name.replaceAll(
    /(?<=[a-z])[A-Z](?=[a-z])/g,
    (letter) => ` ${letter.toLowerCase()}`,
  );
  return capitalized(words.replaceAll('_', ' ').trim());
}

/** A title as it stands inside a sentence. Abbreviations keep their capitals. */
export function inSentence(title: string): string {
  return title.replaceAll(/(?<![\p{L}\p{N}])\p{Lu}(?=\p{Ll}+(?!\p{L}))/gu, (c) => c.toLowerCase());
}

export function percentileName(percentile = 0.5): string {
  return percentile === 0.5 ? 'median' : `p${Number((percentile * 100).toFixed(6))}`;
}

const AGGREGATE_WORDS = {
  count: 'Count of',
  count_distinct: 'Number of distinct',
  sum: 'Total',
  avg: 'Average',
  min: 'Lowest',
  max: 'Highest',
};

/** True for a part of some rows over the same figure of them all. */
export function isPortion({ member, aggregate, where, per }: Quantity): boolean {
  return where !== undefined && per?.member === member && per.aggregate === aggregate && !per.where;
}

export function quantityTitle(quantity: Quantity, model: SemanticModel): string {
  const own = plainTitle(quantity, model);
  if (!quantity.per) return own;
  if (!isPortion(quantity)) return `${own} over ${inSentence(quantityTitle(quantity.per, model))}`;
  const whole = inSentence(own).replace(/^number of /, '');
  return `${quantity.unit ? 'Percentage' : 'Share'} of ${whole}`;
}

function plainTitle(quantity: Quantity, model: SemanticModel): string {
  const { aggregate } = quantity;
  const member = findMember(model, quantity.member);
  const countsRows = member?.kind === 'measure' && member.title === 'Count';
  const cube = findCube(model, countsRows ? member.cube : quantity.member);
  if (cube && (countsRows || !member)) return `Number of ${pluralize(inSentence(cube.title))}`;
  if (member?.kind !== 'dimension' || !aggregate) return member?.title ?? quantity.member;
  const subject = inSentence(member.title);
  if (aggregate === 'percentile') {
    return `${capitalized(percentileName(quantity.percentile))} ${subject}`;
  }
  if (member.type === 'time' && (aggregate === 'min' || aggregate === 'max')) {
    return `${aggregate === 'min' ? 'Earliest' : 'Latest'} ${subject}`;
  }
  if (aggregate === 'sum' && subject.startsWith('total')) return member.title;
  return `${AGGREGATE_WORDS[aggregate]} ${subject}`;
}

export function lowerFirst(text: string): string {
  return text.replace(/^\p{Lu}(?=\p{Ll})/u, (letter) => letter.toLowerCase());
}
