import { sqlName, sqlTableName, type Catalog, type Table } from '../../protocol/index.js';
import { isTextual, mayHoldKey, type Field, type Relation } from './relation.js';

const SAMPLE_ROWS = 500;
/** Longer text is prose, not a key, and is cut so that a sample stays small. */
const LONGEST_KEY = 80;

/** A number is taken for a key only by its name, or by its place among the first columns. */
export function sampledFields({ fields }: Relation): Field[] {
  return fields.filter(
    (field, index) =>
      mayHoldKey(field) && (isTextual(field) || field.stem !== undefined || index < 3),
  );
}

export function sampleSql(relation: Relation, catalog: Catalog): string {
  const columns = sampledFields(relation).map((field, index) => {
    const name = sqlName(field.column.name, catalog);
    return `${isTextual(field) ? `left(CAST(${name} AS text), ${LONGEST_KEY})` : name} AS c${index}`;
  });
  const from = sqlTableName(relation.table, catalog);
  return `SELECT ${columns.join(', ')} FROM ${from} LIMIT ${SAMPLE_ROWS}`;
}

/** The first rows of the columns that could be keys. */
export class Sample {
  /** True when these are all the rows, so that the database need not be asked again. */
  readonly whole: boolean;
  readonly size: number;
  private readonly fields: readonly Field[];

  constructor(
    relation: Relation,
    private readonly table: Table,
  ) {
    this.fields = sampledFields(relation);
    this.size = table.rows.length;
    this.whole = !table.truncated && this.size < SAMPLE_ROWS;
  }

  covers(fields: readonly Field[]): boolean {
    return fields.every((field) => this.fields.includes(field));
  }

  /** One text for each row that has a value in all of the fields. */
  values(fields: readonly Field[]): string[] {
    const indexes = fields.map((field) => this.fields.indexOf(field));
    return this.table.rows
      .map((row) => indexes.map((index) => row[index]))
      .filter((cells) => cells.every((cell) => ['string', 'number'].includes(typeof cell)))
      .map((cells) => (cells as (string | number)[]).join('\0'));
  }

  /** Case and padding are ignored, since some collations and types ignore them. */
  repeats(fields: readonly Field[]): boolean {
    const values = this.values(fields);
    return new Set(values.map((value) => value.trimEnd().toLowerCase())).size < values.length;
  }

  repeatsExactly(fields: readonly Field[]): boolean {
    const values = this.values(fields);
    return new Set(values).size < values.length;
  }

  mayBeKey(fields: readonly Field[]): boolean {
    return this.values(fields).length === this.size && !this.repeatsExactly(fields);
  }
}
