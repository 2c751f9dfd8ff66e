import { quoteText } from '../../protocol/index.js';
import type { Dimension, Measure, Member, Named, Segment } from '../model.js';
import { nameOf, plainColumn } from '../sql/tokens.js';
import { titleOf } from '../wording.js';
import { projectError } from '../yaml/yaml-source.js';
import type { RawCube, RawDimension, RawMeasure, RawSegment } from './cube-schema.js';

export type Located<T> = T & { readonly location: NonNullable<Named['location']> };

export function buildNamed(raw: Located<RawCube | RawDimension | RawMeasure | RawSegment>): Named {
  const { name, description, meta, location } = raw;
  return {
    name,
    title: raw.title ?? titleOf(name),
    ...(description && { description: description.trim() }),
    synonyms: meta?.synonyms ?? [],
    traps: (meta?.traps ?? []).map((trap) => trap.trim()),
    public: raw.public ?? raw.shown ?? true,
    inferred: meta?.inferred ?? false,
    location,
  };
}

function buildMember(raw: Located<RawDimension | RawMeasure>, cube: string): Member {
  const currency = raw.meta?.currency ?? raw.currency;
  const unit = raw.meta?.unit;
  const named = typeof raw.format === 'string' ? raw.format : '';
  const format = named.startsWith('percent')
    ? 'percent'
    : named.startsWith('currency') || currency
      ? 'currency'
      : undefined;
  const path = `${cube}.${raw.name}`;
  return {
    ...buildNamed(raw),
    cube,
    path,
    ...(format && { format }),
    ...(currency && { currency }),
    ...(unit && { unit }),
  };
}

export function buildDimension(raw: Located<RawDimension>, cube: string): Dimension {
  const sql = raw.sql ?? caseSql(raw);
  if (sql === undefined || (raw.sql && raw.case)) {
    const cause = `The dimension ${raw.name} needs either "sql" or "case".`;
    throw projectError(raw.location, cause, `For a column, write sql: ${raw.name}.`);
  }
  const column = plainColumn(sql);
  return {
    ...buildMember(raw, cube),
    kind: 'dimension',
    type: raw.type,
    sql,
    ...(column && { column: nameOf(column) }),
    primaryKey: raw.primary_key ?? false,
    personal: raw.meta?.sensitivity === 'personal',
    ...(raw.meta?.sensitivity === 'none' && { harmless: true }),
    aliases: raw.meta?.aliases ?? {},
  };
}

function caseSql({ case: choice }: RawDimension): string | undefined {
  if (!choice) return undefined;
  const branches = choice.when.map(({ sql, label }) => `WHEN ${sql}\nTHEN ${quoteText(label)}`);
  const otherwise = choice.else ? [`ELSE ${quoteText(choice.else.label)}`] : [];
  return ['CASE', ...branches, ...otherwise, 'END'].join(' ');
}

export function buildMeasure(raw: Located<RawMeasure>, cube: string): Measure {
  const { percentile, reference_sql: reference } = raw.meta ?? {};
  const filters = (raw.filters ?? []).map(({ sql }) => sql);
  const fail = (cause: string, remedy: string) =>
    projectError(raw.location, `The measure ${raw.name} ${cause}.`, remedy);
  const common = { ...buildMember(raw, cube), kind: 'measure', filters } as const;

  if ((percentile !== undefined || reference) && raw.type !== 'number') {
    const has = reference ? 'reference SQL' : 'a percentile';
    throw fail(`has both ${has} and the type ${raw.type}`, 'Give it type: number.');
  }
  if (reference) {
    if (!raw.sql && filters.length === 0 && percentile === undefined) {
      return { ...common, type: 'reference', sql: reference };
    }
    throw fail('has reference SQL, which runs as it is', 'Remove its sql, filters and percentile.');
  }
  if (!raw.sql && raw.type !== 'count') throw fail('has no "sql"', 'Say what it aggregates.');
  const measure = { ...common, ...(raw.sql && { sql: raw.sql }) };
  if (percentile !== undefined) return { ...measure, type: 'percentile', percentile };
  switch (raw.type) {
    case 'count_distinct_approx':
      return { ...measure, type: 'count_distinct' };
    case 'string':
    case 'time':
    case 'boolean':
      return { ...measure, type: 'number' };
    default:
      return { ...measure, type: raw.type };
  }
}

export function buildSegment(raw: Located<RawSegment>, cube: string): Segment {
  return { ...buildNamed(raw), kind: 'segment', cube, path: `${cube}.${raw.name}`, sql: raw.sql };
}
