import { mentionsOf, targetOf, type Grounding } from '../../grounding/index.js';
import type { CatalogTable } from '../../protocol/index.js';
import { cubeOf, cubeTable, dependenciesOf, findMember } from '../../semantic/index.js';
import { joinPath, leadsToOne } from '../../semantic/index.js';
import type { MetricQuery, SemanticModel } from '../../semantic/index.js';
import type { AgentContext } from '../context.js';
import { pathsIn, rootOf } from '../plan-parts.js';
import type { Need } from './team.js';

/** What the words name. A word that can mean only one member needs what its definition reads too. */
export function needsOfWords(grounding: Grounding, model: SemanticModel): Need[] {
  // "Count" may name a measure, and may be just a word.
  const plain = mentionsOf(
    grounding,
    'count',
    'aggregate',
    'grain',
    'filler',
    'link',
    'aside',
    'period',
    'number',
  );
  const named = mentionsOf(grounding, 'member', 'value').filter(
    ({ from }) => !plain.some((word) => word.from === from),
  );
  return named.flatMap((mention) => {
    const meanings = named.filter(({ from }) => from === mention.from).map(targetOf);
    const [only, rival] = meanings;
    const read = only && !rival && only.kind !== 'cube' ? dependenciesOf(only, model) : [];
    return [meanings.map(cubeOf), ...read.map(({ cube }) => [cube])];
  });
}

/** The cubes that a plan names, those that their definitions read, and those in between. */
export function needsOfPlan(plan: MetricQuery, model: SemanticModel): Need[] {
  const named = pathsIn(plan).flatMap((path) => {
    const member = findMember(model, path);
    return member ? [member, ...dependenciesOf(member, model)].map(cubeOf) : [path];
  });
  const root = rootOf(plan, model);
  const between = named.flatMap((cube) => joinPath(model, root, cube)?.steps ?? []);
  return [...new Set([...named, ...between.map(({ to }) => to)])].map((cube) => [cube]);
}

/** An analysis may search whatever describes the rows that it measures. */
export function needsOfSearch(plan: MetricQuery, model: SemanticModel): Need[] {
  const root = rootOf(plan, model);
  const around = model.cubes.filter(({ name }) => leadsToOne(model, root, name));
  return [...needsOfPlan(plan, model), ...around.map(({ name }) => [name])];
}

/** For each table, the cubes that stand for it. A variable is the asker's own, and needs none. */
export async function needsOfTables(
  tables: readonly CatalogTable[],
  { knowledge: { model, catalog }, database }: AgentContext,
): Promise<Need[]> {
  const read = new Map<string, readonly (CatalogTable | undefined)[]>();
  for (const cube of model.cubes) {
    const admission = 'select' in cube.from ? await database.admit(cube.from.select) : undefined;
    read.set(cube.name, admission?.admitted ? admission.query.tables : [cubeTable(cube, catalog)]);
  }
  return tables
    .filter(({ kind }) => kind !== 'result')
    .map(({ schema, name }) => {
      const readers = [...read].filter(([, own]) =>
        own.some((table) => table?.name === name && table.schema === schema),
      );
      return readers.length > 0 ? readers.map(([cube]) => cube) : [name];
    });
}
