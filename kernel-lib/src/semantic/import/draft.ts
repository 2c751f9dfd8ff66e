import {
  sqlTableName,
  tablesNamed,
  type Catalog,
  type CatalogTable,
} from '../../protocol/index.js';
import type { Cube, Dimension, Join, Measure, Named } from '../model.js';
import { nameOf, plainColumn, tokenize } from '../sql/tokens.js';
import { titleOf } from '../wording.js';
import { nameSupply } from '../write-names.js';
import { evidentType } from './foreign-sql.js';
import type { Omissions } from './omissions.js';

export interface Wording {
  readonly name: string;
  readonly label?: string | null | undefined;
  readonly description?: string | null | undefined;
  readonly synonyms?: readonly string[];
  readonly hidden?: boolean | null | undefined;
}

export interface Importing {
  readonly omissions: Omissions;
  readonly catalog: Catalog | undefined;
  readonly cubeName: (wanted: string) => string;
}

export type Definition = Pick<Measure, 'type' | 'sql' | 'filters' | 'percentile'>;

/** A cube in the making. */
export class Draft {
  readonly dimensions: Dimension[] = [];
  readonly measures: Measure[] = [];
  readonly joins: Join[] = [];
  timeDimension: string | undefined;
  private readonly table: CatalogTable | undefined;
  private readonly memberName = nameSupply('member');
  private readonly reserved = new Map<string, string>();

  constructor(
    readonly name: string,
    private readonly wording: Wording,
    private readonly from: Cube['from'],
    catalog: Catalog | undefined,
  ) {
    if (!('table' in from)) return;
    // Neither engine reaches across databases, and the copy at hand seldom has the original's name.
    const parts = tokenize(from.table)
      .filter(({ text }) => text !== '.')
      .slice(-2);
    // The table in the named schema or, failing that, the only one of its name.
    const [table, rival] =
      [parts, parts.slice(-1)]
        .map((path) => tablesNamed(path.map(nameOf).join('.'), catalog?.tables ?? []))
        .find(({ length }) => length > 0) ?? [];
    this.table = rival ? undefined : table;
    const written = parts.map(({ text }) => text).join('.');
    this.from = { table: catalog && this.table ? sqlTableName(this.table, catalog) : written };
  }

  /** Keeps a name for a metric, which needs it more than a dimension or a part does. */
  reserve(name: string): void {
    if (!this.reserved.has(name)) this.reserved.set(name, this.memberName(name));
  }

  addDimension(wording: Wording, sql: string, stated?: Dimension['type']): Dimension {
    const token = plainColumn(sql);
    const column = token && nameOf(token);
    const stored = this.table?.columns.find(({ name }) => sameName(name, column))?.type;
    const known = stored === 'date' || stored === 'timestamp' ? 'time' : stored;
    const fromData = known === 'text' || known === 'other' ? undefined : known;
    const dimension: Dimension = {
      ...this.member(this.memberName(wording.name), wording),
      kind: 'dimension',
      type: stated ?? fromData ?? evidentType(sql),
      sql: token ? `{CUBE}.${token.text}` : sql.trim(),
      column,
      primaryKey: false,
      personal: false,
      aliases: {},
    };
    this.dimensions.push(dimension);
    return dimension;
  }

  /** The dimension that reads this SQL, which is added if there is none. */
  dimensionFor(sql: string, name: string): Dimension {
    const token = plainColumn(sql);
    const found = this.dimensions.find((dimension) =>
      token ? sameName(nameOf(token), dimension.column) : dimension.sql === sql.trim(),
    );
    return found ?? this.addDimension({ name: token ? nameOf(token) : name }, sql);
  }

  markKey(key: Dimension): void {
    const index = this.dimensions.findIndex(({ name }) => name === key.name);
    this.dimensions[index] = { ...key, primaryKey: true };
  }

  addMeasure(wording: Wording, definition: Definition): Measure {
    const kept = wording.hidden === true ? undefined : this.reserved.get(wording.name);
    if (kept) this.reserved.delete(wording.name);
    const member = this.member(kept ?? this.memberName(wording.name), wording);
    const measure: Measure = { ...member, kind: 'measure', ...definition };
    this.measures.push(measure);
    return measure;
  }

  /** How this cube's SQL refers to a member. */
  reference({ cube, name, path }: Dimension | Measure): string {
    return `{${cube === this.name ? name : path}}`;
  }

  finish(): Cube {
    const { dimensions, measures, joins, from, timeDimension } = this;
    const label = dimensions.find(({ name }) =>
      [`${this.name.replace(/s$/, '')}_name`, 'name'].includes(name),
    );
    const parts = { dimensions, measures, joins, segments: [], timeDimension };
    return {
      ...named(this.name, this.wording),
      kind: 'cube',
      from,
      ...parts,
      labelDimension: label?.path,
    };
  }

  private member(name: string, wording: Wording) {
    return { ...named(name, wording), cube: this.name, path: `${this.name}.${name}` };
  }
}

function named(name: string, { label, description, synonyms = [], hidden }: Wording): Named {
  const title = label && label !== name ? label : titleOf(name);
  const about = { description: description?.trim() || undefined, synonyms, traps: [] };
  return { name, title, ...about, public: hidden !== true, inferred: false };
}

function sameName(one: string, other: string | undefined): boolean {
  return one.toLowerCase() === other?.toLowerCase();
}
