import { mentionsOf, type Grounding } from '../../grounding/index.js';
import type { CatalogTable } from '../../protocol/index.js';
import { cubeTable, dependenciesOf, findMember } from '../../semantic/index.js';
import type { AnyMember, MetricQuery, SemanticModel } from '../../semantic/index.js';
import type { AgentContext, Knowledge } from '../context.js';
import type { Candidate, Inquiry } from '../inquiry.js';
import { pathsIn } from '../plan-parts.js';
import { canonical, checksum } from './checksum.js';
import type { Query } from './saved-query.js';

export type Uses = Readonly<Record<string, string>>;

interface Grounds {
  readonly plan: MetricQuery | undefined;
  /** The members behind SQL, which has no plan to name them. */
  readonly named: readonly string[];
  readonly tables: readonly CatalogTable[];
  readonly hasPeriod: boolean;
  readonly earlier?: Query;
}

const SETTINGS: Readonly<Record<string, string>> = {
  joins: 'how its tables are joined',
  scope: "the project's scope",
  calendar: 'the week start or the fiscal year',
  zone: 'the time zone',
  earlier: 'the answer that it follows up',
};

export function usesOf(inquiry: Inquiry, candidate: Candidate): Uses {
  const { grounding, earlier, context } = inquiry;
  const { plan, recalled, period } = candidate;
  const { tables } = inquiry.queryOf(candidate);
  // The definitions that a model was shown when it wrote the SQL.
  const named = recalled?.pin
    ? Object.keys(recalled.pin.uses)
    : [...definedIn(grounding), ...Object.keys(earlier?.uses ?? {})];
  return checksumsOf({ plan, named, tables, hasPeriod: period !== undefined, earlier }, context);
}

/** A checksum of each thing that an answer's meaning rests on, the same on either engine. */
export function checksumsOf(
  { plan, named, tables, hasPeriod, earlier }: Grounds,
  { knowledge, clock }: AgentContext,
): Uses {
  const { model, scope } = knowledge;
  const { timeZone, ...calendar } = clock.calendar;
  const members = (plan ? pathsIn(plan) : named).flatMap((path) => findMember(model, path) ?? []);
  const isDated = hasPeriod || plan?.dimensions.some(({ grain }) => grain);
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
    ...(earlier && { earlier: undated(earlier) }),
  };
  const keys = Object.keys(facts).sort();
  return Object.fromEntries(keys.map((key) => [key, checksum(facts[key])]));
}

export const isTableKey = (key: string) => key.startsWith('table ');

/** What differs from the day on which a query was saved, in words. */
export function changesSince(pinned: Uses, now: Uses): string[] {
  const keys = [...new Set([...Object.keys(pinned), ...Object.keys(now)])];
  return (
    keys
      .filter((key) => pinned[key] !== now[key])
      // A table that came or went is the doing of a definition or a join, which is named itself.
      .filter((key) => !isTableKey(key) || (key in pinned && key in now))
      .map((key) =>
        isTableKey(key) ? `the schema of ${key}` : (SETTINGS[key] ?? `the definition of ${key}`),
      )
  );
}

export function definedIn(grounding: Grounding): string[] {
  return mentionsOf(grounding, 'member').flatMap(({ target }) =>
    target.kind === 'cube' || target.inferred ? [] : [target.path],
  );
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
