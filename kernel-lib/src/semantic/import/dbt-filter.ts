import { joinPath } from '../join-path.js';
import type { Dimension, SemanticModel } from '../model.js';
import { identifies, type DbtCube } from './dbt-cubes.js';
import { plainSql } from './foreign-sql.js';
import { giveUp } from './omissions.js';

export interface DbtGraph {
  readonly cubes: ReadonlyMap<string, DbtCube>;
  /** The same cubes, as the compiler will see their joins. */
  readonly model: SemanticModel;
}

const CALL =
  /^\s*(Dimension|TimeDimension|Entity)\(\s*(?:\w+\s*=\s*)?['"](\w+)['"](?:\s*,\s*(?:time_granularity_name\s*=\s*)?['"](\w+)['"])?(?:\s*,\s*entity_path\s*=\s*\[([^\]]*)\])?\s*\)(?:\.grain\(\s*['"](\w+)['"]\s*\))?\s*$/;
const GRAIN = /^(second|minute|hour|day|week|month|quarter|year)$/;

/** Turns a filter's `{{ Dimension('customer__country') }}` into Cube's `{customers.country}`. */
export function filterSql(filter: string, home: DbtCube, graph: DbtGraph): string {
  const references: string[] = [];
  const marked = filter.replace(/\{\{(.*?)\}\}/gs, (_, call: string) => {
    return ` askbook_reference_${references.push(referenceSql(call, home, graph)) - 1} `;
  });
  return plainSql(marked).replace(
    /askbook_reference_(\d+)/g,
    (_, at) => references[Number(at)] ?? '',
  );
}

function referenceSql(call: string, home: DbtCube, graph: DbtGraph): string {
  const [, kind, name, given, path = '', chained] = CALL.exec(call) ?? [];
  if (name === undefined) {
    giveUp(`Its filter uses {{ ${call.trim()} }}, which is not a plain dimension or entity.`);
  }
  const steps = [...(path.match(/\w+/g) ?? []), ...name.split('__')];
  const wanted = name === 'metric_time' ? (home.time ?? name) : (steps.pop() ?? name);
  const memberOf = (cube: DbtCube) =>
    (kind === 'Entity' ? cube.entities : cube.dimensions).get(wanted);
  const routes = routesFrom([home], name === 'metric_time' ? [] : steps, graph).filter((route) =>
    memberOf(route.at(-1) ?? home),
  );
  const [route, ...others] = routes.some(({ length }) => length === 1) ? [[home]] : routes;
  const owner = route?.at(-1) ?? home;
  const member = memberOf(owner);
  if (!route || !member) giveUp(`Its filter reads ${name}, which no imported model offers it.`);
  const taken = joinPath(graph.model, home.draft.name, owner.draft.name);
  const isSame = taken?.steps.every(({ to }, index) => to === route[index + 1]?.draft.name);
  if (route.length > 1 && (others.length > 0 || !isSame || taken?.ambiguous)) {
    giveUp(
      `Its filter reaches ${name} by one of several joins, and a filter here cannot say which.`,
    );
  }
  return truncated(
    home.draft.reference(member),
    member,
    given ?? chained ?? grainOf(wanted, owner),
  );
}

function routesFrom(route: DbtCube[], [entity, ...rest]: string[], graph: DbtGraph): DbtCube[][] {
  const here = route.at(-1);
  if (entity === undefined || !here) return [route];
  const isOwn =
    here.source.primary_entity === entity ||
    here.source.entities.some(({ name, type }) => name === entity && type !== 'foreign');
  const next = [...graph.cubes.values()].filter(
    (cube) => here.entities.has(entity) && !route.includes(cube) && identifies(entity, cube),
  );
  return [...(isOwn ? [route] : []), ...next.map((cube) => [...route, cube])].flatMap((longer) =>
    routesFrom(longer, rest, graph),
  );
}

function grainOf(name: string, { source }: DbtCube): string | undefined {
  const dimension = source.dimensions.find((one) => one.name === name);
  return dimension?.granularity ?? dimension?.type_params?.time_granularity ?? undefined;
}

/** dbt compares a time only after cutting it to its grain, so `<= '2024-01-31'` has all that day. */
function truncated(sql: string, { type }: Dimension, grain: string | undefined): string {
  if (type !== 'time' || grain === undefined) return sql;
  if (!GRAIN.test(grain.toLowerCase()))
    giveUp(`Its filter uses ${grain}, which is not a standard grain.`);
  return `date_trunc('${grain.toLowerCase()}', ${sql})`;
}
