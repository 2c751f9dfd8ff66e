import { resolve } from 'node:path';
import { z } from 'zod';
import { createAnswer } from '../../protocol/index.js';
import { counted } from '../../semantic/index.js';
import { defineOperation } from '../operation.js';
import { isProjectFolder } from '../project.js';
import type { Workspace } from '../workspace.js';
import { listTables } from './tables.js';

export const connect = defineOperation({
  summary:
    'Connect to files, a folder, a .duckdb file, a postgres:// or trino:// URL, a project or a server',
  example: 'connect data/orders.csv',
  input: z.strictObject({
    sources: z.array(z.string().min(1)).optional(),
    project: z.string().optional().describe('The folder with askbook.yaml'),
    as: z
      .string()
      .min(1)
      .optional()
      .describe('Preview what this user gets, until the next %connect'),
    today: z.iso
      .date('expected a date such as 2026-03-31')
      .optional()
      .describe('The day to take for today from now on, as YYYY-MM-DD'),
  }),
  argument: 'sources',
  permission: 'configure',
  sessionOnly: true,
  async handle(workspace, { sources = [], project, today }, run) {
    if (today !== undefined) workspace.fixedToday = today;
    const folder =
      project ?? sources.find((source) => isProjectFolder(resolve(workspace.cwd, source)));
    const data = project === undefined ? sources.filter((source) => source !== folder) : sources;
    const connection =
      folder === undefined && data.length === 0
        ? await workspace.connectionWithData(run)
        : await workspace.connector.replace(
            data,
            besideNotebook(workspace, project) ?? folder,
            run,
          );
    if (workspace.options.readAhead) workspace.readAheadSoon();

    const catalog = await connection.catalog();
    const { scope, settings, folder: projectFolder } = connection.project;
    const isGenerated =
      folder !== undefined && data.length === 0 && !settings.db && settings.generate;
    const lines = [
      `Connected to ${isGenerated ? "the project's generated data" : connection.warehouse.label}, read-only: ${counted(catalog.tables.length, 'table')}.`,
      ...(projectFolder === undefined ? [] : [`Project: ${folder ?? projectFolder}.`]),
      ...scope.map(({ column, values }) => `Scope: ${column} is ${values.join(' or ')}.`),
    ];
    return createAnswer({
      ...listTables(catalog),
      text: lines.join('\n'),
      notices: connection.notices,
    });
  },
});

/** Plain papermill starts the kernel where it was called, and a notebook's paths must still hold. */
function besideNotebook({ options }: Workspace, project: string | undefined): string | undefined {
  if (project === undefined || options.notebookFolder === undefined) return undefined;
  const folder = resolve(options.notebookFolder, project);
  return isProjectFolder(folder) ? folder : undefined;
}
