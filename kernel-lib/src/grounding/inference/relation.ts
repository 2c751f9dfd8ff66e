import { splitName, type CatalogColumn, type CatalogTable } from '../../protocol/index.js';
import { rowWords, sharedTag } from './names.js';

/** A column, with what its name and type suggest. */
export interface Field {
  readonly column: CatalogColumn;
  /** Without the tag that all of the table's columns share. */
  readonly words: readonly string[];
  /** The words run together, so that `CountryCode` and `countrycode` agree. */
  readonly joined: string;
  /** Types in one family compare without a cast. Absent for a type that keys never have. */
  readonly family?: 'integer' | 'fraction' | 'text' | 'special';
  /** For a name that ends as a key's does, what comes before: `customer` in `customer_id`. */
  readonly stem?: string;
}

export interface Relation {
  readonly table: CatalogTable;
  readonly words: readonly string[];
  /** The words run together. */
  readonly noun: string;
  readonly fields: readonly Field[];
}

/** Rows of `child` point at one row of `parent` each. */
export interface Link {
  readonly child: Relation;
  readonly from: readonly Field[];
  readonly parent: Relation;
  readonly to: readonly Field[];
}

const KEY_WORD = /^(id|identifier|key|code|cd|no|nr|num|number|uuid|guid|uid|sk|pk|fk|ref)$/;
const KEY_ENDING = /^(.+?)(id|key|code)$/;
const ORDINARY_WORD = /(paid|valid|void|grid|brid|fluid|liquid|solid|humid|rapid|acid|^bid|covid)$/;

export function describeRelations(tables: readonly CatalogTable[]): Relation[] {
  const tableTag = sharedTag(tables.map(({ name }) => name));
  return tables.map((table) => {
    const tag = sharedTag(table.columns.map(({ name }) => name));
    const words = rowWords(table.name.slice(tableTag.length));
    const fields = table.columns.map((column) => describeField(column, tag));
    return { table, words, noun: words.join(''), fields };
  });
}

function describeField(column: CatalogColumn, tag: string): Field {
  const words = splitName(column.name.slice(tag.length));
  return { column, words, joined: words.join(''), family: familyOf(column), stem: stemOf(words) };
}

function stemOf(words: readonly string[]): string | undefined {
  const last = words.at(-1) ?? '';
  if (KEY_WORD.test(last)) return words.slice(0, -1).join('');
  if (words[0] === 'id' || words[0] === 'fk') return words.slice(1).join('');
  return ORDINARY_WORD.test(last) ? undefined : KEY_ENDING.exec(words.join(''))?.[1];
}

function familyOf({ type, nativeType }: CatalogColumn): Field['family'] {
  if (type === 'number') return /int|serial|, ?0\)/i.test(nativeType) ? 'integer' : 'fraction';
  if (/^uuid$/i.test(nativeType)) return 'special';
  if (type !== 'text') return undefined;
  return /^(text|varchar|char|bpchar|citext|name)/i.test(nativeType) ? 'text' : 'special';
}

export function isTextual({ family }: Field): boolean {
  return family === 'text' || family === 'special';
}

/** Whether a key could be stored here. Exports often turn whole numbers with gaps into doubles. */
export function mayHoldKey(field: Field): boolean {
  return field.family === 'fraction' ? field.stem !== undefined : field.family !== undefined;
}

export function fieldsNamed(relation: Relation, names: readonly string[]): Field[] {
  const found = names.flatMap((name) => relation.fields.filter((f) => f.column.name === name));
  return found.length === names.length ? found : [];
}

/** Whether `stem` is the relation's noun cut short, as `cust` is for `customer`. */
export function abbreviates(stem: string, { noun, words }: Relation): boolean {
  const initials = words.map((word) => word.charAt(0)).join('');
  return stem !== '' && (noun.startsWith(stem) || stem === initials || stem === words.at(-1));
}
