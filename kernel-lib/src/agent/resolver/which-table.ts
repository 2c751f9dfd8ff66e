import { mentionsOf, typedText, type Grounding } from '../../grounding/index.js';
import { cubeTable, type Schema } from '../../semantic/index.js';
import type { Resolution } from './resolve.js';

/** Words that name a table in each of several schemas. A model would take the search path's. */
export function whichTable(grounding: Grounding, { catalog }: Schema): Resolution | undefined {
  const { question, words } = grounding;
  const members = mentionsOf(grounding, 'member');
  for (const span of members) {
    const around = members.filter(({ from, to }) => from <= span.from && span.to <= to);
    if (around.some(({ from, to }) => to - from > span.to - span.from)) continue;
    const cubes = around.flatMap(({ target }) => (target.kind === 'cube' ? target : []));
    const tables = cubes.flatMap((cube) => (cube.inferred && cubeTable(cube, catalog)) || []);
    if (tables.length < cubes.length || new Set(tables.map(({ schema }) => schema)).size < 2)
      continue;
    const before = question.slice(0, words[span.from]?.start);
    const after = question.slice(words[span.to - 1]?.end);
    const choices = new Set(cubes.map(({ title }) => before + title.toLowerCase() + after));
    return { kind: 'ambiguous', about: typedText(grounding, span), choices: [...choices] };
  }
  return undefined;
}
