import type { PromptPart } from '../../egress/index.js';
import { mentionsOf, nameWords, targetOf } from '../../grounding/index.js';
import type { Grounding, Target } from '../../grounding/index.js';
import { sqlName, sqlTableName } from '../../protocol/index.js';
import { cubeOf, cubeTable, findCube, joinPath, type Schema } from '../../semantic/index.js';
import { joinConditions } from './schema-text.js';

const MOST_TABLES = 5;

/** For each stretch of words that names something, all that it could name. */
function rivalsIn(grounding: Grounding): Target[][] {
  const guessed = mentionsOf({ mentions: grounding.hunches?.mentions ?? [] }, 'member', 'value');
  const bySpan = new Map<string, Target[]>();
  for (const mention of [...mentionsOf(grounding, 'member', 'value'), ...guessed]) {
    const key = `${mention.from}-${mention.to}`;
    bySpan.set(key, [...(bySpan.get(key) ?? []), targetOf(mention)]);
  }
  return [...bySpan.values()];
}

/** The fewest cubes that between them hold all that the question names. */
function coveringCubes(rivals: readonly Target[][]): string[] {
  const chosen: string[] = [];
  for (let open = rivals; open.length > 0 && chosen.length < MOST_TABLES;) {
    const scores = new Map<string, number>();
    for (const targets of open) {
      for (const cube of new Set(targets.map(cubeOf))) {
        const isNamed = targets.some(({ kind, name }) => kind === 'cube' && name === cube);
        scores.set(cube, (scores.get(cube) ?? 0) + (isNamed ? 1.5 : 1));
      }
    }
    const [best = ''] = [...scores].sort(([, a], [, b]) => b - a)[0] ?? [];
    chosen.push(best);
    open = open.filter((targets) => !targets.some((target) => cubeOf(target) === best));
  }
  return chosen;
}

function likelyCubes(grounding: Grounding, { model }: Schema): string[] {
  const [first, ...rest] = coveringCubes(rivalsIn(grounding));
  if (first === undefined) return [];
  const joined = [first];
  for (const name of rest) {
    const [shortest] = joined
      .flatMap((from) => joinPath(model, from, name) ?? [])
      .sort((a, b) => a.steps.length - b.steps.length);
    joined.push(...(shortest?.steps.map(({ to }) => to) ?? [name]));
  }
  return [...new Set(joined)];
}

/** Shown every table and join, a small model uses them all. This points it to those it needs. */
export function linkedColumnsHint(grounding: Grounding, schema: Schema): PromptPart[] {
  const { model, catalog } = schema;
  const named = rivalsIn(grounding).flat();
  const implied = mentionsOf(grounding, 'rank', 'compare').flatMap(({ about = [] }) => about);
  const cubes = likelyCubes(grounding, schema).flatMap((name) => findCube(model, name) ?? []);
  const lines = cubes.flatMap((cube) => {
    const table = cubeTable(cube, catalog);
    const columns = cube.dimensions
      .filter((it) => named.includes(it) || nameWords(it.name).some((w) => implied.includes(w)))
      .flatMap(({ column }) => (column ? sqlName(column, catalog) : []));
    if (!table) return [];
    const list = columns.length > 0 ? ` (${columns.join(', ')})` : '';
    return `${sqlTableName(table, catalog)}${list}`;
  });
  if (lines.length === 0) return [];
  const tables = cubes.flatMap((cube) => cubeTable(cube, catalog) ?? []);
  const joins = joinConditions(tables, schema).map((condition) => `Join: ${condition}`);
  return [{ kind: 'schema', text: [`Tables: ${lines.join(', ')}`, ...joins].join('\n') }];
}
