import { sqlName, sqlTableName, type Catalog } from '../../protocol/index.js';
import { linkCondition } from './link-condition.js';
import type { Field, Link, Relation } from './relation.js';
import { Sample, sampledFields, sampleSql } from './sample.js';
import type { TimedQuery } from './timed-query.js';

/** Containment is a share, so a large table's first rows give it as well as all would. */
const CONTAINMENT_ROWS = 100_000;

export interface Uniqueness {
  readonly unique: boolean;
  readonly filled: boolean;
}

export interface Overlap {
  /** The child's distinct values, and how many of them the parent has. */
  readonly values: number;
  readonly found: number;
}

/** What the data says about keys. Each answer is undefined if the database did not give it. */
export class Evidence {
  readonly samples = new Map<Relation, Sample>();
  private readonly known = new Map<Relation, Map<string, Uniqueness | undefined>>();

  constructor(
    private readonly catalog: Catalog,
    private readonly query: TimedQuery,
  ) {}

  async takeSample(relation: Relation): Promise<void> {
    if (sampledFields(relation).length === 0) return;
    const table = await this.query.run(sampleSql(relation, this.catalog));
    if (table) this.samples.set(relation, new Sample(relation, table));
  }

  async uniqueness(relation: Relation, fields: readonly Field[]): Promise<Uniqueness | undefined> {
    const known = this.known.get(relation) ?? new Map<string, Uniqueness | undefined>();
    this.known.set(relation, known);
    const columns = this.list(fields);
    if (!known.has(columns)) known.set(columns, await this.findUniqueness(relation, fields));
    return known.get(columns);
  }

  /** Where names have all but settled the link, first rows that all match are proof enough. */
  async overlap(link: Link, isLikely: boolean): Promise<Overlap | undefined> {
    const [child, parent] = [this.samples.get(link.child), this.samples.get(link.parent)];
    if (child?.covers(link.from) && parent?.covers(link.to)) {
      const keys = new Set(parent.values(link.to));
      const values = [...new Set(child.values(link.from))];
      const found = values.filter((value) => keys.has(value)).length;
      const isSettled = isLikely && found > 0 && found === values.length;
      if (isSettled || (child.whole && parent.whole)) return { values: values.length, found };
    }
    const rows = `${this.filledRows(link.child, link.from)} LIMIT ${CONTAINMENT_ROWS}`;
    const exists = `SELECT 1 FROM ${sqlTableName(link.parent.table, this.catalog)} AS parent WHERE ${linkCondition(link, 'child', 'parent', this.catalog)}`;
    const [values, found] = await this.numbers(
      `WITH askbook_values AS (SELECT DISTINCT * FROM (${rows}) AS first_rows) ` +
        'SELECT (SELECT count(*) FROM askbook_values), ' +
        `(SELECT count(*) FROM askbook_values AS child WHERE EXISTS (${exists}))`,
    );
    return values === undefined || found === undefined ? undefined : { values, found };
  }

  private async findUniqueness(relation: Relation, fields: readonly Field[]) {
    const { primaryKey } = relation.table;
    const names = fields.map(({ column }) => column.name);
    if (primaryKey.length > 0 && primaryKey.every((name) => names.includes(name))) {
      return { unique: true, filled: true };
    }
    const sample = this.samples.get(relation);
    if (sample?.whole && sample.covers(fields) && !sample.repeats(fields)) {
      return { unique: true, filled: sample.mayBeKey(fields) };
    }
    const from = sqlTableName(relation.table, this.catalog);
    // One column's nulls are not counted anyway, and the filter takes time.
    const filled = fields.length > 1 ? ` FILTER (WHERE ${this.present(fields)})` : '';
    const [rows, repeated] = await this.numbers(
      `SELECT count(*) FILTER (WHERE NOT (${this.present(fields)})), ` +
        `count(*) FILTER (WHERE ${this.present(fields)}) - ` +
        `count(DISTINCT (${this.list(fields)}))${filled} FROM ${from}`,
    );
    return rows === undefined ? undefined : { unique: repeated === 0, filled: rows === 0 };
  }

  private filledRows({ table }: Relation, fields: readonly Field[]): string {
    const from = sqlTableName(table, this.catalog);
    return `SELECT ${this.list(fields)} FROM ${from} WHERE ${this.present(fields)}`;
  }

  private present(fields: readonly Field[]): string {
    return fields.map((field) => `${this.list([field])} IS NOT NULL`).join(' AND ');
  }

  private list(fields: readonly Field[]): string {
    return fields.map(({ column }) => sqlName(column.name, this.catalog)).join(', ');
  }

  private async numbers(sql: string): Promise<number[]> {
    // With a limit of its own, the guard need not add one and parse the query again.
    return (await this.query.run(`${sql} LIMIT 1`))?.rows[0]?.map(Number) ?? [];
  }
}
