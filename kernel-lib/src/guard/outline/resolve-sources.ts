import type { Expression, Source } from '../../protocol/index.js';
import type { DraftJoin, DraftSource } from './draft.js';
import { renamed, useField, type Field, type Reach, type Relation } from './reach.js';
import { resolveExpression } from './resolve-expression.js';

/** Flattens FROM into relations, and adds the conditions of its joins to `conditions`. */
export function resolveSources(
  draft: DraftSource,
  join: Source['join'],
  reach: Reach,
  conditions: Expression[],
): Relation[] {
  if (draft.kind !== 'join') return [resolveRelation(draft, join, reach)];

  const left = resolveSources(draft.left, join, reach, conditions);
  const lateral = { ...reach, relations: [...reach.relations, ...left] };
  const right = resolveSources(draft.right, draft.join, lateral, conditions);
  const both = [...left, ...right];
  if (draft.on) conditions.push(resolveExpression(draft.on, { ...reach, relations: both }));
  conditions.push(...mergeColumns(draft, left, right, reach));
  if (draft.join === 'semi' || draft.join === 'anti') {
    for (const { fields, hidden } of right) fields.forEach((field) => hidden.add(field));
  }
  return both;
}

function resolveRelation(
  draft: Exclude<DraftSource, DraftJoin>,
  join: Source['join'],
  reach: Reach,
): Relation {
  const { resolver } = reach;
  const relation = (more: Partial<Source>, known: readonly Field[], open: boolean): Relation => ({
    source: { alias: draft.alias, join, ...more },
    fields: [
      ...renamed(known, draft.columns),
      ...draft.columns.slice(known.length).map((name) => ({ name, origins: [] })),
    ],
    open,
    hidden: new Set(),
  });

  if (draft.kind === 'computed') {
    for (const argument of draft.args) resolver.unplaced.push(resolveExpression(argument, reach));
    return relation({}, [], true);
  }
  const table = draft.kind === 'table' && resolver.tables.get(draft.node);
  if (table) {
    const fields = table.columns.map((column) => ({
      name: column.name,
      origins: [{ table, column }],
    }));
    return relation({ table }, fields, false);
  }
  const query =
    draft.kind === 'query'
      ? resolver.query(draft.query, reach)
      : reach.ctes.findLast(({ name }) => resolver.same(name, draft.name));
  const source = query?.outline ? { query: query.outline } : {};
  return relation(source, query?.outputs ?? [], query?.open ?? true);
}

/** USING and NATURAL, as equalities. The right-hand column gives way to the left-hand one. */
function mergeColumns(
  { using }: DraftJoin,
  left: readonly Relation[],
  right: readonly Relation[],
  { resolver }: Reach,
): Expression[] {
  const find = (relations: readonly Relation[], name: string) => {
    for (const relation of relations) {
      const field = relation.fields.find(
        (it) => resolver.same(it.name, name) && !relation.hidden.has(it),
      );
      if (field) return { relation, field, use: useField(field, relation, resolver) };
    }
    return undefined;
  };
  const names =
    using === 'natural'
      ? right.flatMap(({ fields }) => fields.map(({ name }) => name)).filter((it) => find(left, it))
      : using;
  return names.map((name) => {
    const sides = [find(left, name), find(right, name)];
    sides[1]?.relation.hidden.add(sides[1].field);
    const args = sides.map((side): Expression => side?.use ?? { kind: 'column', name });
    return { kind: 'call', name: '=', args };
  });
}
