import type { Expression } from '../../protocol/index.js';
import { VALUE_KEYWORDS } from '../functions/index.js';
import { useField, type Reach, type Relation } from './reach.js';

/** Looks a name up from the innermost query outwards, as the engines do. */
export function resolveName(path: readonly string[], reach: Reach): Expression {
  const { resolver } = reach;
  const name = path.at(-1) ?? '';
  if (reach.lambdaNames?.some((bound) => resolver.same(bound, path[0]))) {
    return { kind: 'call', name: 'lambda parameter', args: [] };
  }
  const levels: Reach[] = [];
  for (let level: Reach | undefined = reach; level; level = level.outer) levels.push(level);
  for (const level of levels) {
    const found = qualified(path, level) ?? bare(path, level);
    if (found) return found;
  }
  if (path.length > 1) return { kind: 'column', name };
  if (VALUE_KEYWORDS.has(name.toLowerCase())) {
    return { kind: 'call', name: name.toLowerCase(), args: [] };
  }
  const [only, ...others] = levels.flatMap(({ relations }) => relations.filter((it) => it.open));
  return { kind: 'column', name, ...(only && others.length === 0 && { source: only.source }) };
}

/** `[[database.]schema.]table.column[.field]` */
function qualified(path: readonly string[], { relations, resolver }: Reach) {
  for (let at = Math.min(path.length - 1, 3); at >= 1; at--) {
    const name = path[at] ?? '';
    const named = relations.filter(({ source }) => resolver.same(source.alias, path[at - 1]));
    const inSchema = ({ source }: Relation) =>
      resolver.same(path[at - 2] ?? '', source.table?.schema);
    const relation = named.find(inSchema) ?? named[0];
    if (!relation) continue;
    const field = relation.fields.find((it) => resolver.same(it.name, name));
    if (!field && !relation.open && path.length > 2) continue;
    const column = useField(field ?? { name, origins: [] }, relation, resolver);
    return withFields(column, path.length - at - 1);
  }
  return undefined;
}

/** `column[.field]`, or the alias of a select item. */
function bare(path: readonly string[], { relations, aliases, aliasesFirst, resolver }: Reach) {
  const alias = aliases.find(({ name }) => resolver.same(name, path[0]))?.value;
  if (alias && aliasesFirst && path.length === 1) return alias;
  for (const relation of relations) {
    const field = relation.fields.find(
      (it) => resolver.same(it.name, path[0]) && !relation.hidden.has(it),
    );
    if (field) return withFields(useField(field, relation, resolver), path.length - 1);
  }
  return path.length === 1 ? alias : undefined;
}

function withFields(column: Expression, fields: number): Expression {
  return fields > 0 ? { kind: 'call', name: 'field', args: [column] } : column;
}
