import { splice } from '../../guard/index.js';
import { columnNamed, sqlName } from '../../protocol/index.js';
import type { Draft } from './draft.js';
import { FromClause } from './from-clause.js';
import { ownerOf } from './owner.js';
import { holdersOf, referencesIn, type Entry, type Scope } from './scopes.js';

/**
 * A small model names the right columns and then joins the wrong tables. This writes FROM again:
 * without the tables that nothing uses, and with those that hold the columns, joined on their keys.
 */
export function rejoin(draft: Draft): string | undefined {
  for (const scope of draft.scopes) {
    const isPlain = scope.entries.every(
      ({ isDerived, isUsing, joiner }) =>
        !isDerived && !isUsing && !/right|full|natural|cross|,/i.test(joiner),
    );
    const mended = isPlain && scope.clauses.from ? rejoined(scope, draft) : undefined;
    if (mended !== undefined) return mended;
  }
  return undefined;
}

function rejoined(scope: Scope, draft: Draft): string | undefined {
  const { sql, schema } = draft;
  const strays = scope.references.filter((it) => holdersOf(it, scope).length !== 1);
  const broken = scope.entries.filter((entry) => isBroken(entry, scope, draft));
  const hasSpare = scope.entries.some(({ name }) => draft.finds('table', name));
  if (strays.length + broken.length === 0 && !hasSpare) return undefined;

  const kept = neededEntries(scope, broken, draft);
  const from = new FromClause(schema);
  for (const entry of kept) {
    const others = qualifiersIn(entry, scope, draft).filter((it) => it !== entry);
    const isIntact = !broken.includes(entry) && others.every(({ alias }) => from.has(alias));
    if (from.has(entry.alias)) continue;
    if (entry === kept[0] || isIntact) from.keep(entry, sql.slice(entry.start, entry.end));
    else if (!entry.table || from.reach(entry.table, kept) !== entry.alias) return undefined;
  }
  const edits = [];
  for (const reference of scope.references) {
    const [holder] = holdersOf(reference, scope);
    const isStray = strays.includes(reference);
    if (!isStray && (reference.qualifier || !holder || !kept.includes(holder))) continue;
    const table = isStray ? ownerOf(reference, scope, from, draft) : holder?.table;
    const alias = isStray ? table && from.reach(table, kept) : holder?.alias;
    const column = columnNamed(reference.name, table);
    if (!alias || !column) return undefined;
    edits.push({ ...reference, text: `${alias}.${sqlName(column.name, schema.catalog)}` });
  }
  const { start = 0, end = 0 } = scope.clauses.from ?? {};
  return splice(sql, [...edits, { start, end, text: from.text }]);
}

function isBroken(entry: Entry, scope: Scope, draft: Draft): boolean {
  if (!entry.table) return true;
  if (entry === scope.entries[0]) return false;
  const upToIt = { ...scope, entries: scope.entries.slice(0, scope.entries.indexOf(entry) + 1) };
  const references = entry.on ? referencesIn(entry.on, draft.schema.catalog) : [];
  const tied = references.map((reference) => holdersOf(reference, upToIt));
  const isOffKeys = tied.flat().every(({ name }) => draft.finds('join', name));
  return tied.some(({ length }) => length !== 1) || !tied.flat().includes(entry) || isOffKeys;
}

const qualifiersIn = ({ on }: Entry, scope: Scope, { schema }: Draft) =>
  on ? referencesIn(on, schema.catalog).flatMap((it) => holdersOf(it, scope)) : [];

/** Those that the query reads or the question names, and those that tie them together. */
function neededEntries(scope: Scope, broken: readonly Entry[], draft: Draft): Entry[] {
  const read = draft.scopes.flatMap((each) =>
    each.references.flatMap((reference) => holdersOf(reference, each)),
  );
  const strays = scope.references.filter((it) => holdersOf(it, scope).length === 0);
  // A word that names no table may stand for the one whose rows `count(*)` counts.
  const mayBeCounted = ({ name }: Entry) =>
    /count\s*\(\s*\*/i.test(draft.sql) &&
    draft.attempt.mismatches.some(
      ({ firm, flaw }) =>
        !firm && flaw?.kind === 'table' && flaw.names?.some((it) => it.toLowerCase() === name),
    );
  const isWanted = (entry: Entry) =>
    mayBeCounted(entry) ||
    read.includes(entry) ||
    strays.some(({ name }) => columnNamed(name, entry.table)) ||
    draft.names(entry.name) ||
    (!broken.includes(entry) && entry.on?.tokens.some(({ kind }) => /string|number/.test(kind)));
  const tiesOf = (entry: Entry, among: readonly Entry[]) =>
    among.filter((other) =>
      [
        [entry, other],
        [other, entry],
      ].some(
        ([a, b]) =>
          a && b && a !== b && !broken.includes(a) && qualifiersIn(a, scope, draft).includes(b),
      ),
    );
  let kept = [...scope.entries];
  for (;;) {
    const spare = kept.findLast((entry) => !isWanted(entry) && tiesOf(entry, kept).length < 2);
    if (!spare || kept.length === 1) return kept;
    kept = kept.filter((entry) => entry !== spare);
  }
}
