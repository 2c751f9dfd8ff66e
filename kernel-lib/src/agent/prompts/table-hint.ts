import type { PromptPart } from '../../egress/index.js';
import { targetOf, mentionsOf, unlinkedWords, type Grounding } from '../../grounding/index.js';
import { sqlTableName } from '../../protocol/index.js';
import { cubeOf, cubeTable, type Schema } from '../../semantic/index.js';

/** Shown how tables join, a model tends to join them, even when one holds all that is asked for. */
export function soleTableHint(grounding: Grounding, { model, catalog }: Schema): PromptPart[] {
  const named = mentionsOf(grounding, 'member', 'value').map((mention) => ({
    at: mention.from,
    target: targetOf(mention),
  }));
  // A metric's definition may reach into other tables, and an unlinked word may name one.
  const isDefined = named.some(({ target }) => target.kind === 'measure' && !target.inferred);
  if (catalog.tables.length < 2 || isDefined || unlinkedWords(grounding).length > 0) return [];
  const [sole, rival] = model.cubes.filter(({ name }) =>
    named.every(({ at, target }) =>
      target.kind === 'cube'
        ? target.name === name
        : named.some((other) => other.at === at && cubeOf(other.target) === name),
    ),
  );
  const table = sole && !rival && cubeTable(sole, catalog);
  return table
    ? [{ kind: 'schema', text: `Only the table ${sqlTableName(table, catalog)} is needed.` }]
    : [];
}
