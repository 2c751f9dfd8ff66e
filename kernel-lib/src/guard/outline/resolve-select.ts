import type { Expression, SelectOutline } from '../../protocol/index.js';
import type { Draft, DraftItem, DraftOrdered, DraftSelect, DraftStar } from './draft.js';
import { useField, type Output, type Reach, type Resolved } from './reach.js';
import { resolveExpression } from './resolve-expression.js';
import { resolveSources } from './resolve-sources.js';
import { expressionsOf } from './walk.js';

/** `start` has the query's CTEs and outer queries, but no relations yet. */
export function resolveSelect(
  draft: DraftSelect,
  start: Reach,
  ctes: SelectOutline['ctes'],
): Resolved {
  const joinConditions: Expression[] = [];
  const relations = draft.from ? resolveSources(draft.from, 'first', start, joinConditions) : [];
  const aliases: Output[] = [];
  const reach: Reach = { ...start, relations, aliases };

  const outputs: Output[] = [];
  const items = draft.items.map((item) => {
    if (item.value.kind === 'star') {
      outputs.push(...expandStar(item.value, reach));
      return { value: { kind: 'star' } as const };
    }
    const output = outputOf(item, reach);
    outputs.push(output);
    if (item.alias === undefined) return { value: output.value };
    aliases.push(output);
    return { value: output.value, alias: item.alias };
  });

  const groupBy =
    draft.groupBy === 'all'
      ? outputs.map(({ value }) => value).filter(isGroupingKey)
      : draft.groupBy.map((key) => itemAt(key, outputs) ?? resolveExpression(key, reach));
  const having = draft.having && resolveExpression(draft.having, { ...reach, aliasesFirst: true });
  const outline: SelectOutline = {
    kind: 'select',
    distinct: draft.distinct,
    items,
    sources: relations.map(({ source }) => source),
    joinConditions,
    ...(draft.where && { where: resolveExpression(draft.where, reach) }),
    groupBy,
    ...(having && { having }),
    ctes,
    ...resolveOrder(draft, outputs, reach),
  };
  if (draft.groupClause) {
    const values = outputs.map(({ value }) => value);
    reach.resolver.groupings.push({ select: outline, values, clause: draft.groupClause });
  }
  const open = draft.items.some(
    ({ value }) => value.kind === 'star' && (value.opaque || relations.some((it) => it.open)),
  );
  return { outline, outputs, open };
}

export function resolveOrder(
  draft: DraftOrdered,
  outputs: readonly Output[],
  reach: Reach,
): Pick<SelectOutline, 'orderBy' | 'limit' | 'offset'> {
  const orderBy = draft.orderBy.flatMap(({ by, descending }) => {
    if (by.kind === 'star') return outputs.map(({ value }) => ({ by: value, descending }));
    const name = by.kind === 'name' && by.path.length === 1 ? by.path[0] : undefined;
    const named = outputs.find((output) => reach.resolver.same(output.name, name))?.value;
    return { by: named ?? itemAt(by, outputs) ?? resolveExpression(by, reach), descending };
  });
  const [limit, offset] = [draft.limit, draft.offset].map((count) => {
    const value = count && resolveExpression(count, reach);
    if (value?.kind === 'literal') return value.type === 'null' ? undefined : Number(value.value);
    if (value) reach.resolver.unplaced.push(value);
    return undefined;
  });
  return {
    orderBy,
    ...(limit !== undefined && { limit }),
    ...(offset !== undefined && { offset }),
  };
}

function outputOf({ value: draft, alias }: DraftItem, reach: Reach): Output {
  const value = resolveExpression(draft, reach);
  const name = alias ?? (draft.kind === 'name' ? draft.path.at(-1) : 'name' in value && value.name);
  return { name: name || '', value, origins: reach.resolver.origins.get(value) ?? [undefined] };
}

function expandStar(star: DraftStar, reach: Reach): Output[] {
  const { resolver } = reach;
  const { qualifier, except = [], changes = [] } = star;
  return reach.relations
    .filter(({ source }) => qualifier === undefined || resolver.same(qualifier, source.alias))
    .flatMap((relation) =>
      relation.fields
        .filter((field) => qualifier !== undefined || !relation.hidden.has(field))
        .filter(({ name }) => !except.some((excluded) => resolver.same(excluded, name)))
        .map((field) => {
          const change = changes.find(({ column }) => resolver.same(column, field.name));
          if (change) return outputOf(change, reach);
          return { ...field, value: useField(field, relation, resolver) };
        }),
    );
}

function itemAt(key: Draft, outputs: readonly Output[]): Expression | undefined {
  if (key.kind === 'position') return outputs[key.position - 1]?.value;
  const isPosition = key.kind === 'literal' && key.type === 'number';
  return isPosition ? outputs[Number(key.value) - 1]?.value : undefined;
}

function isGroupingKey(value: Expression): boolean {
  const parts = expressionsOf(value);
  return (
    parts.some(({ kind }) => kind === 'column') &&
    !parts.some((part) => part.kind === 'call' && (part.aggregate ?? part.window))
  );
}
