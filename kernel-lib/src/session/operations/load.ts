import { z } from 'zod';
import { loadOptions } from '../../ingest/index.js';
import { AskbookError, createAnswer, sqlTableName } from '../../protocol/index.js';
import type { Answer, Catalog } from '../../protocol/index.js';
import { counted } from '../../semantic/index.js';
import { findSources } from '../data/find-sources.js';
import { listing } from '../listing.js';
import type { Loading } from '../data/loaded-files.js';
import { openSources } from '../data/open-sources.js';
import { defineOperation } from '../operation.js';

export const load = defineOperation({
  summary: 'Load spreadsheets and exports as tables, and say how each was read',
  example: 'load targets.xlsx',
  input: loadOptions.extend({ files: z.array(z.string().min(1)).min(1) }),
  argument: 'files',
  permission: 'configure',
  async handle(workspace, { files: sources, ...given }, run) {
    const options = Object.fromEntries(
      Object.entries<string | undefined>(given).filter(([, value]) => value !== undefined),
    );
    const found = await findSources(sources, workspace, options);
    if (found.databases.length > 0) {
      throw new AskbookError(
        'usage',
        'A DuckDB database is not loaded.',
        'Give it to %connect or --db.',
      );
    }
    // A command has no later query, so it needs none of the project's data.
    const isAlone = workspace.options.once && workspace.options.db === undefined;
    const connection = isAlone ? undefined : await workspace.connection(run);
    const project = connection?.project ?? (await workspace.project());
    const opening = workspace.connector.sourceOptions(project, run);
    const { warehouse, files } = connection ?? (await openSources([], opening));
    try {
      return describeLoading(await files.add(found, opening), await warehouse.catalog());
    } finally {
      if (!connection) await warehouse.close();
    }
  },
});

function describeLoading({ tables, notices }: Loading, catalog: Catalog): Answer {
  const described = tables.flatMap((table) => {
    const stored = catalog.tables.find(({ name }) => name === table.name);
    return stored
      ? { ...table, columns: stored.columns, inSql: sqlTableName(stored, catalog) }
      : [];
  });
  const lines = described.flatMap(({ inSql, rowCount, columns, notes }) => [
    `Loaded ${inSql}: ${counted(rowCount, 'row')}, ${counted(columns.length, 'column')}.`,
    ...notes.map((note) => `· ${note}`),
  ]);
  return createAnswer({
    ...listing(
      described.flatMap(({ inSql, columns }) =>
        columns.map(({ name, nativeType }) => ({ table: inSql, column: name, type: nativeType })),
      ),
    ),
    text: lines.join('\n'),
    notices,
    tables: described.map(({ name, sheet, columns, rowCount, notes }, at) => ({
      name,
      sheet,
      columns: columns.map(({ name, type }) => ({ name, type })),
      rowCount,
      // A program reads nothing but the tables, and must hear of what was passed over.
      notes: at === 0 ? [...notes, ...notices] : notes,
    })),
  });
}
