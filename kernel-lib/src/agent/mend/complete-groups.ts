import { splice } from '../../guard/index.js';
import type { Draft } from './draft.js';
import { holdersOf, referencesIn, type Entry, type Reference, type Scope } from './scopes.js';
import { itemsOf, type Stretch } from './select-blocks.js';

/** Groups by each shown column that the groups' key settles, as SQLite lets a query assume. */
export function groupByShown(draft: Draft): string | undefined {
  const { sql, scopes } = draft;
  const edits = scopes.flatMap((scope) => {
    const { select, group } = scope.clauses;
    const keys = bareColumns(group, draft);
    const settled = keys.flatMap((key) => entriesKeyedBy(key, scope, draft));
    const missing = bareColumns(select, draft).filter(
      (shown) =>
        !keys.some((key) => isSame(key, shown, scope)) &&
        holdersOf(shown, scope).some((entry) => settled.includes(entry)),
    );
    const text = missing.map(({ start, end }) => `, ${sql.slice(start, end)}`).join('');
    return group && text ? { start: group.end, end: group.end, text } : [];
  });
  return splice(sql, edits);
}

/** Shows which group each figure belongs to. */
export function showGroups(draft: Draft): string | undefined {
  const { sql, outermost } = draft;
  const { select, group, order } = outermost?.clauses ?? {};
  const [first] = itemsOf(select);
  if (!draft.finds('unnamed-groups') || !first || !group || first.tokens[0]?.key === 'distinct')
    return;
  const keys = itemsOf(group)
    .map(({ start, end }) => sql.slice(start, end))
    .join(', ');
  // `ORDER BY 1` must go on meaning the figure.
  const sortsByPlace = itemsOf(order).some(({ tokens }) => tokens[0]?.kind === 'number');
  const [at, text] = sortsByPlace ? [select?.end ?? 0, `, ${keys}`] : [first.start, `${keys}, `];
  return splice(sql, [{ start: at, end: at, text }]);
}

/** Shows a thing's name beside its key. If that takes a join, `rejoin` adds it next. */
export function showLabel({ sql, outermost, attempt }: Draft): string | undefined {
  const { select, group } = outermost?.clauses ?? {};
  const [label] = attempt.mismatches.flatMap(
    ({ flaw }) => (flaw?.kind === 'label' && flaw.names) || [],
  );
  const places = [select, group].flatMap((clause) => clause?.end ?? []);
  const edits = places.map((end) => ({ start: end, end, text: `, ${label ?? ''}` }));
  return label === undefined ? undefined : splice(sql, edits);
}

function bareColumns(clause: Stretch | undefined, { schema }: Draft): Reference[] {
  return itemsOf(clause).flatMap((item) => {
    const [reference, other] = referencesIn(item, schema.catalog);
    const isBare = !other && !item.tokens.some(({ key }) => key === '(');
    return reference && isBare ? reference : [];
  });
}

const isSame = (a: Reference, b: Reference, scope: Scope) =>
  a.name === b.name && holdersOf(a, scope)[0] === holdersOf(b, scope)[0];

/** The entries whose primary key this column is, or is joined to. */
function entriesKeyedBy(key: Reference, scope: Scope, { schema }: Draft): Entry[] {
  const equals = scope.entries
    .map(({ on }) => (on ? referencesIn(on, schema.catalog) : []))
    .filter((pair) => pair.length === 2 && pair.some((side) => isSame(side, key, scope)));
  return [key, ...equals.flat()].flatMap((column) =>
    holdersOf(column, scope).filter(
      ({ table }) => table?.primaryKey.join().toLowerCase() === column.name,
    ),
  );
}
