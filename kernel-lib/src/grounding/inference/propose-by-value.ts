import type { Keys } from './keys.js';
import { comparable } from './link-condition.js';
import { MultiMap } from './multi-map.js';
import type { Proposal } from './proposal.js';
import { isTextual, type Field, type Relation } from './relation.js';
import type { Sample } from './sample.js';

interface Target {
  readonly parent: Relation;
  readonly to: Field;
  readonly whole: boolean;
}

/** With more look-alikes than this, such as a UUID in every table, the shape says nothing. */
const MOST_LOOKALIKES = 3;

/** Finds keys whose names say nothing, from values that would not match by chance. */
export function valueProposer(
  keys: ReadonlyMap<Relation, Keys>,
  samples: ReadonlyMap<Relation, Sample>,
): (child: Relation, from: Field) => Proposal[] {
  const byValue = new MultiMap<Target>();
  // A sample of a large table may share no value with its child's, but its values look the same.
  const byShape = new MultiMap<Target>();
  for (const [parent, sample] of samples) {
    for (const to of keys.get(parent)?.targets ?? []) {
      const values = new Set(sample.values([to]));
      if (allDigits(values) && !(sample.whole && isSparse(values))) continue;
      const target = { parent, to, whole: sample.whole };
      byValue.add(values, target);
      if (!sample.whole) byShape.add([...values].map(shapeOf), target);
    }
  }
  return (child, from) => {
    const sample = samples.get(child);
    if (!sample?.covers([from])) return [];
    const values = [...new Set(sample.values([from]))].filter(Boolean);
    const isOwnKey = keys.get(child)?.targets.includes(from) ?? false;
    if (!isTelling(values, isOwnKey) || (allDigits(values) && !from.stem)) return [];
    const fits = ({ parent, to }: Target) =>
      parent !== child && comparable(from, to) && isTextual(from) === isTextual(to);
    const hits = new Map<Target, number>();
    for (const target of byValue.get(values)) hits.set(target, (hits.get(target) ?? 0) + 1);
    const seen = [...hits].flatMap(([target, count]) =>
      fits(target) && (!target.whole || count >= 0.8 * values.length) ? target : [],
    );
    const alike = new Set(byShape.get([...new Set(values.slice(0, 20).map(shapeOf))]));
    const unseen = [...alike].filter((target) => fits(target) && !hits.has(target));
    const targets = [...seen, ...(unseen.length > MOST_LOOKALIKES ? [] : unseen)];
    return targets.map(({ parent, to }) => ({
      child,
      from: [from],
      parent,
      to: [to],
      ground: 'values',
    }));
  };
}

/** `JFK` and `LAX` have one shape; `N14228` has another. */
function shapeOf(value: string): string {
  const kinds = [/\p{Lu}/u, /\p{Ll}/u, /\d/, /\s/].map((kind) => Number(kind.test(value)));
  return `${value.length}:${kinds.join('')}`;
}

function allDigits(values: Iterable<string>): boolean {
  return [...values].every((value) => /^-?\d+$/.test(value));
}

/** Short codes collide: `CA`, `DE` and `IN` are states as well as countries. */
function isTelling(values: readonly string[], isOwnKey: boolean): boolean {
  const longest = Math.max(0, ...values.map((value) => value.length));
  if (longest <= 1) return false;
  return values.length >= (longest === 2 || isOwnKey ? 12 : 3);
}

/** Whether the numbers fill so little of their range that a stray number would miss them. */
function isSparse(values: ReadonlySet<string>): boolean {
  const numbers = [...values].map(Number).sort((a, b) => a - b);
  const gaps = numbers.slice(1).map((number, index) => number - (numbers[index] ?? 0));
  const typicalGap = gaps.sort((a, b) => a - b)[Math.floor(gaps.length / 2)] ?? 0;
  return typicalGap > 10 && numbers.some((number) => number % 5 !== 0);
}
