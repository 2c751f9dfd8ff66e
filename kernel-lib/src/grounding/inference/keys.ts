import { addsUp } from './additive.js';
import { abbreviates, fieldsNamed, isTextual, mayHoldKey } from './relation.js';
import type { Field, Relation } from './relation.js';
import type { Sample } from './sample.js';

/** Candidates, from the catalog or a sample. Those from a sample still have to be proved unique. */
export interface Keys {
  readonly primary: readonly Field[];
  /** What another table may point at, best first. */
  readonly targets: readonly Field[];
}

const CODE_WORD = /^(code\d?|sku|iso\d?|iata|icao|isbn|ean|upc|symbol|slug|abbr|abbreviation)$/;
const POSITION_WORD = /^(line|linenumber|position|seq|sequence|version)$/;

export function isCode(field: Field): boolean {
  return isTextual(field) && (field.stem !== undefined || CODE_WORD.test(field.words.at(-1) ?? ''));
}

export function presumeKeys(relation: Relation, nouns: ReadonlySet<string>, sample?: Sample): Keys {
  // `customer_id` may be unique in a small `orders`, and still belongs to `customers`.
  const borrowed = ({ stem, joined }: Field) =>
    (stem ?? joined) !== relation.noun && nouns.has(stem ?? joined);
  const declared = fieldsNamed(relation, relation.table.primaryKey);
  const primary =
    declared.length > 0
      ? declared
      : (candidates(relation, borrowed).find((fields) => sample?.mayBeKey(fields)) ?? []);
  const alternates = relation.fields.filter(
    (field) =>
      mayHoldKey(field) &&
      (isOwnId(field, relation) || (isCode(field) && isOwnCode(field, relation))) &&
      !sample?.repeatsExactly([field]),
  );
  const targets = new Set([...(primary.length === 1 ? primary : []), ...alternates]);
  return { primary, targets: [...targets].filter((field) => !borrowed(field)) };
}

function isOwnId({ stem, words }: Field, { noun }: Relation): boolean {
  return stem === noun || (stem === '' && /id$|key$|^[sp]k$/.test(words.join('')));
}

function isOwnCode({ stem, words }: Field, relation: Relation): boolean {
  return (
    !stem ||
    abbreviates(stem, relation) ||
    words.some((word) => CODE_WORD.test(word) && word !== 'code')
  );
}

function candidates(relation: Relation, borrowed: (field: Field) => boolean): Field[][] {
  const usable = relation.fields.filter(mayHoldKey);
  const own = usable.filter((field) => !borrowed(field));
  const isPart = (field: Field) =>
    mayHoldKey(field) &&
    (field.stem !== undefined || borrowed(field) || POSITION_WORD.test(field.joined));
  const end = relation.fields.findIndex((field) => !isPart(field));
  const leading = relation.fields.slice(0, end < 0 ? undefined : end);
  const first = usable.filter(
    (field) =>
      field === relation.fields[0] &&
      (isPart(field) || isTextual(field)) &&
      !addsUp(field, relation),
  );
  const ownIds = own.filter((field) => isOwnId(field, relation));
  const singles = [
    ...ownIds.filter(({ stem }) => stem === ''),
    ...ownIds,
    // A table of two keys and nothing else pairs them, whichever happens to be unique so far.
    ...(relation.fields.length === 2 && leading.length === 2
      ? []
      : [
          ...own.filter(({ stem }) => stem !== undefined && abbreviates(stem, relation)),
          ...first.filter((field) => !borrowed(field)),
          ...own.filter(({ stem }) => stem === ''),
        ]),
  ];
  const prefixes = [2, 3, 1].filter((size) => size <= leading.length);
  return [...singles.map((field) => [field]), ...prefixes.map((size) => leading.slice(0, size))];
}
