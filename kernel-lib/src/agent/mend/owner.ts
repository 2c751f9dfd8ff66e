import { areAkin, mentionsOf } from '../../grounding/index.js';
import { columnNamed, tableNamed, type CatalogTable } from '../../protocol/index.js';
import { cubeTable } from '../../semantic/index.js';
import { isTelling } from '../resolver/draft.js';
import type { Draft } from './draft.js';
import type { FromClause } from './from-clause.js';
import { holdersOf, plain, referencesIn } from './scopes.js';
import type { Entry, Reference, Scope } from './scopes.js';

const FARTHEST = 3;

/** The table to take a column from, unless that would be a guess. */
export function ownerOf(
  reference: Reference,
  scope: Scope,
  from: FromClause,
  draft: Draft,
): CatalogTable | undefined {
  const owner = nearestHolder(reference, scope, from, draft);
  const uses = scope.entries.filter(({ table }) => table === owner).length;
  // In a self-join, it could be either row's.
  if (!owner || uses > 1) return undefined;
  if (isTelling(reference)) return owner;
  // The name of a book is not its author's, though only authors have such a column.
  const said = saidOwnerOf(reference.name, draft);
  if (said) return said === owner ? owner : undefined;
  const isLabel = /^(name|title)$/.test(reference.name);
  const isAsked = draft.names(owner.name) || (!isLabel && draft.names(reference.name));
  return uses > 0 || isAsked ? owner : undefined;
}

/** The table that the question gives a column to: "book names", "the name of the longest book". */
function saidOwnerOf(column: string, { grounding, schema }: Draft): CatalogTable | undefined {
  const { words } = grounding;
  const at = words.findIndex(({ folded }) => areAkin(folded, column));
  if (at < 0) return undefined;
  const tables = mentionsOf(grounding, 'member')
    .flatMap(({ target, from, to }) => (target.kind === 'cube' ? { target, from, to } : []))
    .sort((a, b) => a.from - b.from);
  const said =
    tables.find(({ to }) => to === at) ??
    (words[at + 1]?.folded === 'of' ? tables.find(({ from }) => from > at) : undefined);
  const table = said && cubeTable(said.target, schema.catalog);
  // A player with no name or title of their own goes by the person's.
  const isLent = /^name$/.test(column) && !said?.target.labelDimension;
  return isLent ? undefined : table;
}

/** The one table that a column can be from: the one written before it, or else the nearest. */
function nearestHolder(
  reference: Reference,
  scope: Scope,
  from: FromClause,
  draft: Draft,
): CatalogTable | undefined {
  const { catalog } = draft.schema;
  const { qualifier = '', name } = reference;
  const holders = holdersOf(reference, scope);
  // A join's own key is the same on both sides.
  const isKey = (entry: Entry) =>
    entry.on && referencesIn(entry.on, catalog).filter((it) => it.name === name).length === 2;
  if (holders.length > 1) return holders.slice(1).every(isKey) ? holders[0]?.table : undefined;
  const written = tableNamed(plain(qualifier), catalog);
  if (columnNamed(name, written)) return written;
  const [nearest, rival] = catalog.tables
    .filter((table) => columnNamed(name, table))
    .map((table) => ({
      table,
      distance: from.distanceTo(table) - (draft.names(table.name) ? 0.5 : 0),
    }))
    .filter(({ distance }) => distance <= FARTHEST)
    .sort((a, b) => a.distance - b.distance);
  return nearest?.distance === rival?.distance ? undefined : nearest?.table;
}
