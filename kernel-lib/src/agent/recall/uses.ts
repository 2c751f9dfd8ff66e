import { mentionsOf } from '../../grounding/index.js';
import type { CatalogTable } from '../../protocol/index.js';
import { cubeTable, dependenciesOf, findMember } from '../../semantic/index.js';
import type { AnyMember, MetricQuery, SemanticModel } from '../../semantic/index.js';
import type { Knowledge } from '../context.js';
import type { Candidate, Inquiry } from '../inquiry.js';
import { canonical, checksum, type Query } from './saved-query.js';

type Uses = Record<string, string>;

const SETTINGS: Readonly<Record<string, string>> = {
  joins: 'how its tables are joined',
  scope: "the project's scope",
  calendar: 'the week start or the fiscal year',
  zone: 'the time zone',
  earlier: 'the answer that it follows up',
};

/** A checksum of each thing that an answer's meaning rests on, the same on either engine. */
export function usesOf(inquiry: Inquiry, candidate: Candidate): Uses {
  const { knowledge, clock } = inquiry.context;
  const { model, scope } = knowledge;
  const { plan, recalled, period } = candidate;
  const { tables } = inquiry.queryOf(candidate);
  const { timeZone, ...calendar } = clock.calendar;
  const paths = plan
    ? pathsIn(plan)
    : recalled?.pin
      ? Object.keys(recalled.pin.uses)
      : named(inquiry);
  const members = paths.flatMap((path) => findMember(model, path) ?? []);
  const isDated = period !== undefined || plan?.dimensions.some(({ grain }) => grain);
  const hasZone = tables.some(({ columns }) =>
    columns.some(({ nativeType }) => /timestamptz|with time zone/i.test(nativeType)),
  );
  const facts: Record<string, unknown> = {
    ...Object.fromEntries(members.map((member) => [member.path, definitionOf(member, model)])),
    ...Object.fromEntries(tables.map((table) => [`table ${table.name}`, schemaOf(table)])),
    ...(plan && { joins: joinsAmong(members, tables, knowledge) }),
    ...(scope.length > 0 && { scope }),
    ...(isDated && { calendar }),
    ...(isDated && hasZone && { zone: timeZone }),
    ...(inquiry.earlier && { earlier: undated(inquiry.earlier) }),
  };
  const keys = Object.keys(facts).sort();
  return Object.fromEntries(keys.map((key) => [key, checksum(facts[key])]));
}

/** What differs from the day of the pin, in words. */
export function changesSince(pinned: Readonly<Uses>, now: Readonly<Uses>): string[] {
  const keys = [...new Set([...Object.keys(pinned), ...Object.keys(now)])];
  const isTable = (key: string) => key.startsWith('table ');
  return (
    keys
      .filter((key) => pinned[key] !== now[key])
      // A table that came or went is the doing of a definition or a join, which is named itself.
      .filter((key) => !isTable(key) || (key in pinned && key in now))
      .map((key) =>
        isTable(key) ? `the schema of ${key}` : (SETTINGS[key] ?? `the definition of ${key}`),
      )
  );
}

function pathsIn(plan: MetricQuery): string[] {
  const { measures, dimensions, filters = [], periods = [], order = [] } = plan;
  const parts = [...measures, ...dimensions, ...filters, ...periods, ...order.map(({ by }) => by)];
  return [...parts.map(({ member }) => member), ...(plan.segments ?? []), ...(plan.keys ?? [])];
}

/** The definitions that a model was shown when it wrote the SQL. */
function named({ grounding, earlier }: Inquiry): string[] {
  const own = mentionsOf(grounding, 'member').flatMap(({ target }) =>
    target.kind === 'cube' || target.inferred ? [] : [target.path],
  );
  return [...own, ...Object.keys(earlier?.uses ?? {})];
}

function definitionOf(member: AnyMember, model: SemanticModel): unknown {
  return [member, ...dependenciesOf(member, model)].map((each) => [
    each.kind === 'dimension' && each.column !== undefined ? each.column : each.sql,
    each.kind !== 'segment' && each.type,
    each.kind === 'measure' && [each.filters, each.percentile],
  ]);
}

function schemaOf({ columns }: CatalogTable): unknown {
  return columns.map(({ name, type }) => `${name} ${type}`).sort();
}

function joinsAmong(
  members: readonly AnyMember[],
  tables: readonly CatalogTable[],
  { model, catalog }: Knowledge,
): unknown {
  const cubes = model.cubes.filter((cube) => {
    const table = cubeTable(cube, catalog);
    const isRead = tables.some(
      ({ schema, name }) => name === table?.name && schema === table.schema,
    );
    return isRead || members.some((member) => member.cube === cube.name);
  });
  return cubes
    .map(({ name, from, joins }) =>
      canonical([
        name,
        from,
        joins
          .filter(({ to }) => cubes.some((cube) => cube.name === to))
          .map(({ to, relationship, sql }) => [to, relationship, sql]),
      ]),
    )
    .sort();
}

/** What stays of a query when its dates move. */
function undated({ plan, sql }: Query): string {
  const filters = plan?.filters?.filter(({ member }) => !/\.(year|month|day)$/i.test(member));
  return canonical(plan ? { ...plan, filters } : sql?.trim()).replace(/\d{4}(-\d\d)*/g, '');
}
