import type { ColumnType } from '../../protocol/index.js';
import type { Server } from './server.js';

export interface PgType {
  readonly oid: number;
  readonly name: string;
  /** The function that writes its values, such as `int4out`, which tells how to read them. */
  readonly output: string;
  readonly category: string;
  /** A domain's underlying type, and that type's length or precision. */
  readonly base: number;
  readonly baseModifier: number;
  readonly element: number;
  readonly labels: readonly string[] | null;
  readonly fields: readonly { readonly name: string; readonly type: number }[] | null;
}

const COLUMN_TYPES: readonly (readonly [RegExp, ColumnType])[] = [
  [/^(int[248]out|float[48]out|numeric_out|cash_out|oidout)$/, 'number'],
  [/^(enum_out|uuid_out|charout)$/, 'text'],
  [/^date_out$/, 'date'],
  [/^timestamp(tz)?_out$/, 'timestamp'],
  [/^boolout$/, 'boolean'],
];

// bool, int8, int2, int4, text, float4, float8, bpchar, varchar, date, timestamp(tz), interval, numeric
const COMMON = [16, 20, 21, 23, 25, 700, 701, 1042, 1043, 1082, 1114, 1184, 1186, 1700];

const query = (oids: readonly number[]) => `
  SELECT t.oid::int8, pg_catalog.format_type(t.oid, -1) AS name, p.proname AS output,
    t.typcategory AS category, t.typbasetype::int8 AS base, t.typtypmod AS "baseModifier",
    CASE WHEN t.typdelim = ',' THEN t.typelem::int8 ELSE 0 END AS element,
    (SELECT pg_catalog.json_agg(enumlabel ORDER BY enumsortorder)
      FROM pg_catalog.pg_enum WHERE enumtypid = t.oid) AS labels,
    (SELECT pg_catalog.json_agg(pg_catalog.json_build_object('name', attname, 'type', atttypid::int8) ORDER BY attnum)
      FROM pg_catalog.pg_attribute WHERE attrelid = t.typrelid AND attnum > 0 AND NOT attisdropped) AS fields
  FROM pg_catalog.pg_type t JOIN pg_catalog.pg_proc p ON p.oid = t.typoutput
  WHERE t.oid = ANY ('{${oids.join()}}')`;

/** The server's types, each fetched the first time that it is met. */
export class Types {
  readonly #server: Server;
  readonly #known = new Map<number, PgType>();

  constructor(server: Server) {
    this.#server = server;
  }

  /** Also fetches the types that they are made of. With `again`, known ones are fetched too. */
  async load(oids: readonly number[], signal?: AbortSignal, again = false): Promise<void> {
    const asked = new Set([0]);
    // A composite's fields can be altered, so what is known of one is not trusted.
    const isKnown = (oid: number) => !again && this.#known.get(oid)?.fields === null;
    for (let wanted = again ? [...oids, ...COMMON] : oids; ;) {
      const missing = [...new Set(wanted)].filter((oid) => !asked.has(oid) && !isKnown(oid));
      if (missing.length === 0) return;
      for (const oid of missing) asked.add(oid);
      const types = await this.#server.select<PgType>(query(missing), signal);
      for (const type of types) this.#known.set(type.oid, type);
      wanted = types.flatMap(({ base, element, fields }) => [
        base,
        element,
        ...(fields ?? []).map(({ type }) => type),
      ]);
    }
  }

  /** The type, or for a domain the type beneath it. */
  get(oid: number): PgType | undefined {
    const type = this.#known.get(oid);
    return type?.base ? this.get(type.base) : type;
  }

  describe(oid: number, modifier: number): { type: ColumnType; nativeType: string } {
    const type = this.#known.get(oid);
    if (!type) return { type: 'other', nativeType: 'text' };
    if (type.base) return this.describe(type.base, type.baseModifier);
    const found = COLUMN_TYPES.find(([pattern]) => pattern.test(type.output))?.[1];
    return {
      type: found ?? (type.category === 'S' ? 'text' : 'other'),
      nativeType: shortName(type.name, modifier),
    };
  }
}

function shortName(name: string, modifier: number): string {
  if (name === 'numeric' && modifier >= 4) {
    // Precision is in the upper half, and scale is the low 11 bits, signed.
    return `numeric(${(modifier - 4) >> 16},${((modifier - 4) << 21) >> 21})`;
  }
  return name
    .replace(/^(timestamp|time) with time zone/, '$1tz')
    .replace(/^(timestamp|time) without time zone/, '$1')
    .replace(/^character varying/, 'varchar');
}
