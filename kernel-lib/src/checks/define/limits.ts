import { z } from 'zod';

const AMOUNT = /^([+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?)\s*(%|rows?|minutes?|hours?|days?)?$/i;
const HOURS: Readonly<Record<string, number>> = { minute: 1 / 60, hour: 1, day: 24 };

export interface Amount {
  /** A share as a fraction, and a time in hours. */
  readonly value: number;
  readonly form: 'number' | 'share' | 'time';
  readonly typed: string;
}

/** When a check takes a colour. `rise` and `fall` are from the check's own usual value. */
export type Limit = Partial<Record<'above' | 'below' | 'rise' | 'fall', Amount>>;
export type Limits = Partial<Record<'amber' | 'red', Limit>>;

function readAmount(typed: string): Amount {
  const [, digits, word = ''] = AMOUNT.exec(typed.trim()) ?? [];
  const hours = HOURS[word.toLowerCase().replace(/s$/, '')];
  const value = Number(digits);
  if (word === '%') return { value: Number((value / 100).toPrecision(15)), form: 'share', typed };
  return hours ? { value: value * hours, form: 'time', typed } : { value, form: 'number', typed };
}

const amount = z.string().trim().regex(AMOUNT, 'expected an amount such as 1000, 2.5% or 36 hours');
const change = z.string().regex(/^\d+(\.\d+)?\s*%$/, 'expected a percentage such as 50%');

/** A lone amount is short for `above`. */
export const limitSchema = z.union([
  amount,
  z
    .strictObject({ above: amount, below: amount, rise: change, fall: change })
    .partial()
    .refine((limit) => Object.keys(limit).length > 0, 'expected above, below, rise or fall'),
]);
type WrittenLimit = z.output<typeof limitSchema>;

export function readLimit(written: WrittenLimit): Limit {
  const sides = typeof written === 'string' ? { above: written } : written;
  return Object.fromEntries(Object.entries(sides).map(([side, text]) => [side, readAmount(text)]));
}

export function fixedAmounts({ amber, red }: Limits): Amount[] {
  return [amber, red].flatMap((limit) => [limit?.above ?? [], limit?.below ?? []].flat());
}

export function usesHistory({ amber, red }: Limits): boolean {
  return [amber, red].some((limit) => limit?.rise ?? limit?.fall);
}
