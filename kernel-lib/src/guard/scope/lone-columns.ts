import type { Call, ColumnUse, Expression, SelectOutline } from '../../protocol/index.js';
import { expressionsOf } from '../outline/walk.js';

const LOGIC = new Set(['and', 'or', 'not']);
const TEST =
  /^([<>]=?|=|<>|in|between|is .*|!?~~?~?\*?|\^@|@>|<@|&&|i?like|glob|(starts|ends)_with|prefix|suffix|.*contains|regexp_(matches|like|full_match))$/;
const PICKS = new Set(['min', 'max', 'any_value']);

/** The calls that give true or false: by their name, or because they stand as a condition. */
export function testsAmong(calls: readonly Call[], selects: readonly SelectOutline[]): Call[] {
  const conditions = new Set<Expression | undefined>([
    ...selects.flatMap(({ where, having, joinConditions }) => [where, having, ...joinConditions]),
    ...calls.flatMap(({ name, args }) => (LOGIC.has(name) ? args : [])),
    ...calls.map(({ aggregate }) => aggregate?.filter),
  ]);
  return calls.filter(
    (call) => !LOGIC.has(call.name) && (conditions.has(call) || TEST.test(call.name)),
  );
}

/**
 * The columns on which alone the expression's value depends, also through the aliases of subqueries.
 * Undefined when it depends on other rows too, as a count or a subquery does.
 */
export function loneColumns(expression: Expression, depth = 0): ColumnUse[] | undefined {
  const found: ColumnUse[] = [];
  for (const part of expressionsOf(expression)) {
    if (part.kind === 'subquery' || part.kind === 'star') return undefined;
    if (part.kind === 'call' && (part.aggregate ?? part.window) && !PICKS.has(part.name))
      return undefined;
    if (part.kind !== 'column') continue;
    // A recursive CTE may define a column by itself.
    const definition = depth < 8 ? definitionOf(part) : undefined;
    const columns = definition ? loneColumns(definition, depth + 1) : [part];
    if (!columns) return undefined;
    found.push(...columns);
  }
  return found;
}

/** The expression that a subquery gives this name to. */
function definitionOf({ name, source, origin }: ColumnUse): Expression | undefined {
  if (origin || source?.query?.kind !== 'select') return undefined;
  const named = source.query.items.find(({ alias, value }) => {
    const own = alias ?? (value.kind === 'column' ? value.name : undefined);
    return own?.toLowerCase() === name.toLowerCase();
  });
  return named?.value;
}
