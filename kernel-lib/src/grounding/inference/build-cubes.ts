import {
  groupBy,
  needsSchema,
  splitName,
  sqlName,
  sqlTableName,
  type Catalog,
} from '../../protocol/index.js';
import { nameSupply } from '../../semantic/index.js';
import type { Cube, Dimension, Join, Measure } from '../../semantic/index.js';
import { addsUp } from './additive.js';
import { labelField } from './label.js';
import { LINE_TOTAL, lineFactors } from './line-total.js';
import { linkCondition } from './link-condition.js';
import { plainTitle } from './names.js';
import { isPersonal } from './personal.js';
import type { Field, Link, Relation } from './relation.js';
import type { Sample } from './sample.js';
import { isTime, timeField, wholeOf } from './time-field.js';

interface Findings {
  readonly catalog: Catalog;
  readonly relations: readonly Relation[];
  readonly primaryKeys: ReadonlyMap<Relation, readonly Field[]>;
  readonly declared: readonly Link[];
  readonly found: readonly Link[];
  readonly samples: ReadonlyMap<Relation, Sample>;
}

const GUESSED = { synonyms: [], traps: [], public: true, inferred: true } as const;

export function buildCubes(findings: Findings): Cube[] {
  const { catalog, relations } = findings;
  const cubeName = nameSupply('table');
  const namesakes = groupBy(relations, ({ table }) => table.name.toLowerCase());
  const drafts = new Map(
    relations.map((relation) => {
      const table = sqlTableName(relation.table, catalog);
      const { schema, name: own } = relation.table;
      // Of namesakes in several schemas, each has its schema in its title and answers to the bare name.
      const isShared = namesakes.get(own.toLowerCase())?.some((it) => it.table.schema !== schema);
      const full = isShared ? `${schema} ${own}` : own;
      const name = cubeName(needsSchema(relation.table, catalog) ? full : own);
      const wording = { name, title: plainTitle(full), synonyms: isShared ? [own] : [] };
      return [relation, { ...wording, table, ...members(name, relation, findings) }];
    }),
  );
  const pathOf = (relation: Relation, field?: Field) =>
    field && drafts.get(relation)?.dimensions[relation.fields.indexOf(field)]?.path;
  const allLinks = [...findings.declared, ...findings.found];
  return [...drafts].map(([relation, { table, ...draft }]) => {
    const links = allLinks.filter(({ child }) => child === relation);
    const dated = (!relation.fields.some(isTime) && wholeOf(relation, links)) || relation;
    const joins = links.map((link) => join(link, drafts.get(link.parent)?.name ?? '', findings));
    return {
      kind: 'cube',
      ...GUESSED,
      ...draft,
      description: relation.table.description?.trim() || undefined,
      from: { table },
      segments: [],
      joins: joins.filter(({ sql }, index) => joins.findIndex((j) => j.sql === sql) === index),
      timeDimension: pathOf(dated, timeField(dated)),
      labelDimension: pathOf(relation, labelField(relation)),
    };
  });
}

function join(link: Link, to: string, { catalog, primaryKeys, found }: Findings): Join {
  const key = primaryKeys.get(link.child) ?? [];
  const isOnly = key.length > 0 && key.every((field) => link.from.includes(field));
  return {
    to,
    relationship: isOnly ? 'one_to_one' : 'many_to_one',
    sql: linkCondition(link, '{CUBE}', `{${to}}`, catalog),
    inferred: found.includes(link),
  };
}

function members(cube: string, relation: Relation, findings: Findings) {
  const memberName = nameSupply('column');
  const member = (wanted: string) => {
    const name = memberName(wanted);
    return { ...GUESSED, cube, name, path: `${cube}.${name}`, title: plainTitle(wanted) };
  };
  const sqlOf = ({ column }: Field) => `{CUBE}.${sqlName(column.name, findings.catalog)}`;
  const key = findings.primaryKeys.get(relation) ?? [];
  const dimensions = relation.fields.map((field): Dimension => ({
    kind: 'dimension',
    ...member(field.column.name),
    description: field.column.description?.trim() || undefined,
    type: dimensionType(field),
    sql: sqlOf(field),
    column: field.column.name,
    primaryKey: key.includes(field),
    personal: isPersonal(field, relation, findings.samples.get(relation)),
    aliases: {},
  }));
  const hasCountColumn = dimensions.some(({ name }) => name === 'count');
  const count: Measure = {
    kind: 'measure',
    ...member(hasCountColumn ? 'row count' : 'count'),
    type: 'count',
    filters: [],
  };
  const sum = (title: string, factors: readonly Field[]): Measure => ({
    kind: 'measure',
    ...member(title),
    type: 'sum',
    sql: factors.map(sqlOf).join(' * '),
    filters: [],
  });
  const sums = relation.fields
    .filter((field) => addsUp(field, relation) && !key.includes(field))
    .map((field) => sum(sumTitle(field, relation), [field]));
  const factors = lineFactors(relation);
  return { dimensions, measures: [count, ...sums, ...(factors ? [sum(LINE_TOTAL, factors)] : [])] };
}

function sumTitle({ column }: Field, { fields }: Relation): string {
  const words = splitName(column.name);
  const title = `total ${words.filter((word) => word !== 'total').join(' ') || 'amount'}`;
  const taken = fields.some((field) => splitName(field.column.name).join(' ') === title);
  return taken ? `sum of ${words.join(' ')}` : title;
}

function dimensionType(field: Field): Dimension['type'] {
  const { type } = field.column;
  if (isTime(field)) return 'time';
  return type === 'number' || type === 'boolean' ? type : 'string';
}
