import { quoteName } from '../../protocol/index.js';
import type { Dimension } from '../model.js';
import { isName, nameOf, spell, textAt, tokenize } from '../sql/tokens.js';
import type { Wording } from './draft.js';
import { plainSql } from './foreign-sql.js';
import { giveUp } from './omissions.js';
import type { OsiCube } from './osi-formula.js';
import { DATA_TYPES } from './osi-schema.js';
import type { OsiAbout, OsiDataset, OsiField, OsiMetric, OsiRelationship } from './osi-schema.js';

export function addField(field: OsiField, dataset: OsiDataset, { draft, fields }: OsiCube): void {
  fields.set(field.name.toLowerCase(), null);
  const tokens = tokenize(ansiSql(field));
  const isOwn = (index: number) =>
    isName(tokens[index]) &&
    textAt(tokens, index + 1) === '.' &&
    nameOf(tokens[index]).toLowerCase() === dataset.name.toLowerCase();
  const sql = spell(tokens, ({ text }, index) => (isOwn(index) ? '{CUBE}' : text));
  // A year is marked as a time too, and is stored as a number.
  const isDate = field.dimension?.is_time === true && /date|time|_(at|on|ts|dt)$/i.test(field.name);
  const type =
    DATA_TYPES[field.datatype ?? ''] ??
    (isDate && !/(id|key|sk)$/i.test(field.name) ? 'time' : undefined);
  fields.set(field.name.toLowerCase(), draft.addDimension(wording(field), sql, type));
}

export function addJoin(relationship: OsiRelationship, cubes: ReadonlyMap<string, OsiCube>): void {
  const cubeNamed = (name: string) =>
    cubes.get(name.toLowerCase()) ?? giveUp(`${name} is not an imported dataset.`);
  const [from, to] = [cubeNamed(relationship.from), cubeNamed(relationship.to)];
  const { from_columns: own, to_columns: other } = relationship;
  if (from === to) giveUp('It joins a dataset to itself, which a cube cannot do.');
  if (own.length !== other.length) giveUp('Its two lists of columns differ in length.');
  const pairs = own.map(
    (name, index) => `{${columnOf(name, from).name}} = {${columnOf(other[index] ?? '', to).path}}`,
  );
  from.draft.joins.push({
    to: to.draft.name,
    relationship: 'many_to_one',
    sql: pairs.join(' AND '),
    inferred: false,
  });
}

export function columnOf(name: string, { draft, fields }: OsiCube): Dimension {
  return fields.get(name.toLowerCase()) ?? draft.dimensionFor(columnSql(name), name);
}

function columnSql(name: string): string {
  return /^[a-z_]\w*$/i.test(name) ? name : quoteName(name);
}

export function ansiSql({ expression: { dialects } }: OsiMetric): string {
  const found = dialects.find(({ dialect }) => dialect.toUpperCase() === 'ANSI_SQL');
  const offered = dialects.map(({ dialect }) => dialect).join(', ');
  return plainSql(found?.expression ?? giveUp(`It has no ANSI_SQL expression, only ${offered}.`));
}

export function wording({ name, description, ai_context: context }: OsiAbout): Wording {
  const text = [description, context?.instructions].filter(Boolean).join('\n');
  return { name, description: text, synonyms: context?.synonyms };
}
