import { AskbookError, type Catalog, type Dialect } from '../protocol/index.js';
import { admit } from './admit.js';
import type { Engine } from './engine.js';
import type { GuardedQuery, GuardRequest } from './guard.js';

/**
 * Beside a server, a query that reads a local table runs on this machine, where the server's
 * results are too. No query that reads one is ever admitted for the server.
 */
export async function admitBeside(
  request: GuardRequest,
  local: Catalog,
  engines: Record<Dialect, Engine>,
): Promise<GuardedQuery> {
  const { catalog } = request;
  const localNames = new Set(catalog.tables.flatMap((table) => (table.local ? table.name : [])));
  const here = await admit({ ...request, catalog: local }, engines[local.dialect]).catch(
    (error: unknown) => error as Error,
  );
  if (!(here instanceof Error) && here.tables.some(({ name }) => localNames.has(name))) return here;

  const query = await admit(request, engines[catalog.dialect]);
  const own = query.tables.find((table) => table.local);
  if (!own) return query;
  const remote = query.tables.find((table) => !table.local && table.kind !== 'result');
  if (!remote && here instanceof Error) throw here;
  throw new AskbookError(
    'not-allowed',
    `${own.name} stays on this machine, and ${remote?.name ?? 'the rest'} is on the server, so one query cannot read both.`,
    `Keep what you need from the server first, as in "part = %sql SELECT … FROM ${remote?.name ?? '…'}", then join part to ${own.name}.`,
  );
}
