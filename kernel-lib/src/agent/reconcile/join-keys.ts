import { areAkin, foldedWords, nameWords } from '../../grounding/index.js';
import type { ColumnUse, SelectOutline, Source } from '../../protocol/index.js';
import { cubeTable, joinPath, type Schema } from '../../semantic/index.js';
import { keyOf } from './comparison.js';
import { callsIn } from './sql-tests.js';

export type Equality = readonly [ColumnUse, ColumnUse];

export const nameOf = (source?: Source) => source?.table?.name ?? source?.alias ?? '';

export const conditionsOf = ({ joinConditions, where }: SelectOutline) =>
  where ? [...joinConditions, where] : joinConditions;

/** The conditions that set a column of one source equal to a column of another. */
export function equalitiesOf(select: SelectOutline): Equality[] {
  return conditionsOf(select)
    .flatMap(callsIn)
    .flatMap(({ name, args: [a, b] }) =>
      name === '=' && a?.kind === 'column' && b?.kind === 'column' && a.source !== b.source
        ? [[a, b] as const]
        : [],
    );
}

/** The join that the model of the data has between the two columns' tables. */
export function knownJoin(equality: Equality, { model, catalog }: Schema) {
  const [a, b] = equality.map(({ source }) =>
    model.cubes.find(
      (cube) => source?.table && cubeTable(cube, catalog)?.name === source.table.name,
    ),
  );
  const path = a && b && joinPath(model, a.name, b.name);
  return path?.steps.length === 1 ? path.steps[0] : undefined;
}

export function isOnKeys(equality: Equality, schema: Schema): boolean {
  const keys = foldedWords(knownJoin(equality, schema)?.join.sql ?? '').join('');
  const [a, b] = equality;
  const shareName = keyOf(a.name) === keyOf(b.name) && !/^(id|name|code|key)$/i.test(a.name);
  const areKnown = keys !== '' && equality.every(({ name }) => keys.includes(keyOf(name)));
  return areKnown || shareName || pointsAt(a, b) || pointsAt(b, a);
}

/** As `author_id` does at `authors.id`. */
function pointsAt(from: ColumnUse, to: ColumnUse): boolean {
  const namesTable = nameWords(nameOf(to.source)).some((table) =>
    nameWords(from.name).some((part) => areAkin(part, table) || part.startsWith(table)),
  );
  return namesTable && /(id|code|key)$/i.test(to.name);
}
