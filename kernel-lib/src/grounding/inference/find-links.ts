import type { Evidence } from './evidence.js';
import type { Keys } from './keys.js';
import { GROUNDS, type Proposal } from './proposal.js';
import { nameProposer } from './propose-by-name.js';
import { valueProposer } from './propose-by-value.js';
import { fieldsNamed, type Field, type Link, type Relation } from './relation.js';

interface Proved extends Proposal {
  readonly share: number;
}

/** A column that fits more tables than this equally well is not worth a query for each. */
const MOST_RIVALS = 6;

/** Cube has no join from a cube to itself, so a table's keys to itself are left out. */
export function declaredLinks(relations: readonly Relation[]): Link[] {
  return relations.flatMap((child) =>
    child.table.foreignKeys.flatMap(({ columns, references }) => {
      const parent = relations.find(
        ({ table }) => table.schema === references.schema && table.name === references.name,
      );
      if (!parent || parent === child) return [];
      const [from, to] = [fieldsNamed(child, columns), fieldsNamed(parent, references.columns)];
      return from.length > 0 && from.length === to.length ? [{ child, from, parent, to }] : [];
    }),
  );
}

/** Links that the catalog does not declare and the data bears out. */
export async function findLinks(
  keys: ReadonlyMap<Relation, Keys>,
  evidence: Evidence,
): Promise<Link[]> {
  const byName = nameProposer(keys);
  const byValue = valueProposer(keys, evidence.samples);
  const proved: Proved[] = [];
  const unchecked: Proposal[] = [];
  const settle = async (proposals: readonly Proposal[]) => {
    const best = await choose(proposals, evidence, unchecked);
    if (best) proved.push(best);
    return best;
  };
  for (const child of keys.keys()) {
    const declared = new Set(child.table.foreignKeys.flatMap(({ columns }) => columns));
    const isOpen = ({ column }: Field) => !declared.has(column.name);
    const named = byName(child);
    for (const field of child.fields.filter(isOpen)) {
      const mine = named.filter(({ from }) => from.length === 1 && from[0] === field);
      if (!(await settle(mine))) await settle(byValue(child, field));
    }
    for (const proposal of named.filter(({ from }) => from.length > 1 && from.some(isOpen))) {
      const joined = proved.some((link) => link.child === child && link.parent === proposal.parent);
      if (!joined) await settle([proposal]);
    }
  }
  // With one of two keys to a parent unchecked, the other would pass for the only way there.
  return proved.filter(
    (link) =>
      !unchecked.some(({ child, parent }) => child === link.child && parent === link.parent) &&
      !proved.some((other) => reverses(other, link) && outranks(other, link, proved)),
  );
}

/** The one parent that fits best. Where two fit equally, there is none. */
async function choose(proposals: readonly Proposal[], evidence: Evidence, unchecked: Proposal[]) {
  for (const ground of Object.keys(GROUNDS)) {
    for (const near of [true, false]) {
      const rivals = proposals.filter(
        (p) => p.ground === ground && (p.child.table.schema === p.parent.table.schema) === near,
      );
      if (new Set(rivals.map(({ parent }) => parent)).size > MOST_RIVALS) return undefined;
      const passed: Proved[] = [];
      for (const rival of rivals) {
        if (passed.some(({ parent, share }) => parent === rival.parent && share === 1)) continue;
        const share = await check(rival, evidence);
        if (share === undefined) {
          unchecked.push(...rivals);
          return undefined;
        }
        if (share >= GROUNDS[rival.ground]) passed.push({ ...rival, share });
      }
      const [best, ...others] = passed.sort((a, b) => b.share - a.share);
      if (!best) continue;
      // Serial numbers fit the larger of two tables better, whichever was meant.
      const margin = best.from[0]?.column.type === 'number' ? 1 : 0;
      const tied = others.some((o) => o.parent !== best.parent && o.share >= best.share - margin);
      return tied ? undefined : best;
    }
  }
  return undefined;
}

/** The share of the child's values that name exactly one row of the parent. */
async function check(proposal: Proposal, evidence: Evidence): Promise<number | undefined> {
  const overlap = await evidence.overlap(proposal, proposal.ground === 'table');
  if (!overlap) return undefined;
  const empty = proposal.ground === 'table' ? GROUNDS.table : 0;
  const share = overlap.values === 0 ? empty : overlap.found / overlap.values;
  if (share < GROUNDS[proposal.ground]) return 0;
  const uniqueness = await evidence.uniqueness(proposal.parent, proposal.to);
  return uniqueness && (uniqueness.unique ? share : 0);
}

function reverses(one: Link, other: Link): boolean {
  const same = (a: readonly Field[], b: readonly Field[]) =>
    a.length === b.length && a.every((field) => b.includes(field));
  return same(one.from, other.to) && same(one.to, other.from);
}

function outranks(one: Proved, other: Proved, all: readonly Proved[]): boolean {
  const rank = ({ ground }: Proved) => Object.keys(GROUNDS).indexOf(ground);
  return (
    (rank(other) - rank(one) || one.share - other.share || all.indexOf(other) - all.indexOf(one)) >
    0
  );
}
