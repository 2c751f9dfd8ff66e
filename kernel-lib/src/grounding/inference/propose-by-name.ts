import type { Keys } from './keys.js';
import { labelField } from './label.js';
import { comparable } from './link-condition.js';
import type { Proposal } from './proposal.js';
import { abbreviates, isTextual, mayHoldKey, type Field, type Relation } from './relation.js';

/** Words for the part that a person plays, and the tables in which such people are kept. */
const ROLES = [
  [/(rep|representative|manager|supervisor|salesperson|reportsto)$/, /^(employee|staff)$/],
  [/((created|updated|modified|approved)by|assignedto|assignee|author|owner)$/, /^user$/],
  [/(sender|recipient|buyer|seller)$/, /^user$/],
] as const;
const GENERIC = /^(name|title|description|type|status|value|label|category|date|year)$/;
/** A name that says that the key is another system's. */
const FOREIGN = /^(external|ext|legacy|old|remote|source|original)/;

export function proposeByName(child: Relation, parent: Relation, keys: Keys): Proposal[] {
  const singles = child.fields.filter(mayHoldKey).flatMap((from) => {
    const named = groundInTableName(from, parent);
    const label = named && isTextual(from) && from.stem === undefined && labelField(parent);
    return [...keys.targets, ...(label ? [label] : [])].flatMap((to, rank) => {
      const ground = groundFor(from, to, child, parent, named, rank === 0);
      return ground && comparable(from, to)
        ? [{ child, from: [from], parent, to: [to], ground }]
        : [];
    });
  });
  return [...proposeComposite(child, parent, keys.primary), ...singles];
}

function groundFor(
  from: Field,
  to: Field,
  child: Relation,
  parent: Relation,
  named: Proposal['ground'] | undefined,
  main: boolean,
): Proposal['ground'] | undefined {
  // A table's own serial number is found in every other table's, and means nothing there.
  const ownName = from.stem === '' || from.stem === child.noun;
  if (ownName && !isTextual(from)) return undefined;
  const sameName = from.joined === to.joined;
  if (named && (sameName || from.joined.endsWith(to.joined))) return named;
  if (named && isTextual(from) === isTextual(to) && (main || isTextual(to))) return named;
  if (to.stem === '' || GENERIC.test(to.joined)) return undefined;
  if (sameName) return 'key';
  return endsWithWords(from.words, to.joined) && !FOREIGN.test(from.joined) ? 'hint' : undefined;
}

function groundInTableName(from: Field, parent: Relation): Proposal['ground'] | undefined {
  const { stem, joined, words } = from;
  if (stem === parent.noun || stem === `${parent.noun}s`) return 'table';
  if (stem === undefined && joined === parent.noun) return 'hint';
  if (FOREIGN.test(joined)) return undefined;
  const subject = stem ?? joined;
  if (ROLES.some(([role, table]) => table.test(parent.noun) && role.test(subject))) return 'hint';
  if (stem === undefined)
    return isTextual(from) && endsWithWords(words, parent.noun) ? 'hint' : undefined;
  // An `offering` is not an `offering_instructor` cut short.
  const isFirstWord = parent.words.length > 1 && stem === parent.words[0];
  const shortened = stem.length > 2 && !isFirstWord && abbreviates(stem, parent);
  return shortened || endsWithWords(words.slice(0, -1), parent.noun) ? 'hint' : undefined;
}

function endsWithWords(words: readonly string[], ending: string): boolean {
  return (
    words.join('').endsWith(ending) &&
    words.some((_, start) => words.slice(start).join('') === ending)
  );
}

function proposeComposite(child: Relation, parent: Relation, to: readonly Field[]): Proposal[] {
  if (to.length < 2 || to.some(({ stem }) => stem === '')) return [];
  const from = to.flatMap(
    (part) =>
      child.fields.find(
        (f) =>
          f.joined === part.joined &&
          (comparable(f, part) || f.column.nativeType === part.column.nativeType),
      ) ?? [],
  );
  return from.length === to.length ? [{ child, from, parent, to, ground: 'hint' }] : [];
}
