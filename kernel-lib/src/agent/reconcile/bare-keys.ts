import { sqlName, type ColumnUse, type SelectOutline } from '../../protocol/index.js';
import { cubeTable, findMember, type Cube, type Schema } from '../../semantic/index.js';
import { keyOf, type Comparison } from './comparison.js';
import { dropped, isId, type Mismatch } from './facts.js';

/** "Which artist" is not answered by an artist's id alone. */
export function* bareKeys(
  { items }: SelectOutline,
  both: Comparison,
  { model, catalog }: Schema,
): Generator<Mismatch> {
  const shown = items.flatMap(({ value }) => (value.kind === 'column' ? value : []));
  if (both.hasWord(/^(ids?|identifiers?|keys?|codes?)$/) || !shown.every(isId)) return;
  for (const { target } of both.said('member')) {
    if (target.kind !== 'cube' || !shown.some((column) => isKeyOf(target, column))) continue;
    const [table, label] = [
      cubeTable(target, catalog),
      findMember(model, target.labelDimension ?? ''),
    ];
    if (!table || label?.kind !== 'dimension' || !label.column || label.primaryKey) continue;
    if (label.personal || isId({ name: label.column })) continue;
    const name = [table.name, label.column].map((it) => sqlName(it, catalog)).join('.');
    yield dropped(`The query shows an id, and not ${name}.`, false, {
      kind: 'label',
      names: [name],
    });
  }
}

function isKeyOf({ name, dimensions }: Cube, column: ColumnUse): boolean {
  const isOwn = keyOf(column.origin?.table.name ?? '') === keyOf(name);
  const isKey = dimensions.some((it) => it.primaryKey && it.column === column.origin?.column.name);
  return isKey && (isOwn || keyOf(column.name) !== 'id');
}
