import type { Keys } from './keys.js';
import { labelField } from './label.js';
import { comparable } from './link-condition.js';
import { MultiMap } from './multi-map.js';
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

/** Finds the links that the names of a table's columns suggest. */
export function nameProposer(keys: ReadonlyMap<Relation, Keys>): (child: Relation) => Proposal[] {
  const index = new MultiMap<[Relation, Keys]>();
  for (const entry of keys) {
    const [{ noun, words }, { primary, targets }] = entry;
    const keyNames = [...primary, ...targets]
      .filter(({ stem }) => stem !== '')
      .map((f) => f.joined);
    const shortened = Array.from(noun, (_, length) => noun.slice(0, length + 1)).slice(2);
    const initials = words.map((word) => word.charAt(0)).join('');
    index.add([noun, `${noun}s`, words.at(-1) ?? '', initials, ...shortened, ...keyNames], entry);
  }
  const people = [...keys].filter(([{ noun }]) => ROLES.some(([, table]) => table.test(noun)));
  return (child) => {
    const mentioned = child.fields.flatMap(({ words, stem }) => [
      ...(stem ? [stem] : []),
      ...endings(words),
      ...endings(words.slice(0, -1)),
    ]);
    const parents = new Map([...index.get(mentioned), ...people]);
    parents.delete(child);
    return [...parents].flatMap(([parent, its]) => proposeByName(child, parent, its));
  };
}

function proposeByName(child: Relation, parent: Relation, keys: Keys): Proposal[] {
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
  return endings(from.words).includes(to.joined) && !FOREIGN.test(from.joined) ? 'hint' : undefined;
}

function groundInTableName(from: Field, parent: Relation): Proposal['ground'] | undefined {
  const { stem, joined, words } = from;
  if (stem === parent.noun || stem === `${parent.noun}s`) return 'table';
  if (stem === undefined && joined === parent.noun) return 'hint';
  if (FOREIGN.test(joined)) return undefined;
  const subject = stem ?? joined;
  if (ROLES.some(([role, table]) => table.test(parent.noun) && role.test(subject))) return 'hint';
  if (stem === undefined)
    return isTextual(from) && endings(words).includes(parent.noun) ? 'hint' : undefined;
  // An `offering` is not an `offering_instructor` cut short.
  const isFirstWord = parent.words.length > 1 && stem === parent.words[0];
  const shortened = stem.length > 2 && !isFirstWord && abbreviates(stem, parent);
  return shortened || endings(words.slice(0, -1)).includes(parent.noun) ? 'hint' : undefined;
}

/** What the name ends in, by whole words: `shipto`, `to`. */
function endings(words: readonly string[]): string[] {
  return words.map((_, start) => words.slice(start).join(''));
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
