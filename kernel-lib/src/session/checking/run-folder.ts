import { basename, join, resolve } from 'node:path';
import { checksum } from '../checksum.js';
import type { Connection } from '../data/connection.js';
import { pathFrom } from '../files/paths.js';
import type { Workspace } from '../workspace.js';

const GENERATED_FILE = /^data_v\d+_[\da-f]+_\d{8}\.duckdb$/;

/** Set for a role that sees less than all: its runs are neither the others' nor made of theirs. */
export async function limitedView(workspace: Workspace): Promise<string | undefined> {
  const principal = (await workspace.access())?.principal;
  return principal?.isLimited ? principal.viewKey : undefined;
}

/** The same from day to day and in a moved project, unlike the connection's own identity. */
export function dataIdentity({ cwd }: Workspace, connection: Connection, view?: string) {
  const { project, sources, files, warehouse } = connection;
  const folder = project.folder ?? cwd;
  const own = sources.filter((source) => !files.added.has(source));
  const isGenerated = own.length === 1 && GENERATED_FILE.test(basename(own.join()));
  const names = own.map((source) =>
    source.includes('://') ? warehouse.label : pathFrom(folder, resolve(cwd, source)),
  );
  const described = JSON.stringify([isGenerated ? 'generated' : names.sort(), project.scope, view]);
  return {
    id: checksum(described, 16),
    label: isGenerated ? "the project's generated data" : warehouse.label,
  };
}

/** Where the runs on this data are kept. Without a project there are none. */
export function runFolder(workspace: Workspace, connection: Connection, view?: string) {
  const { folder } = connection.project;
  if (folder === undefined) return undefined;
  const { ASKBOOK_CHECK_RUNS: elsewhere } = workspace.env;
  // Several projects may be given the same folder.
  const own = `${basename(folder)}-${checksum(folder, 8)}`;
  const runs = elsewhere
    ? resolve(workspace.cwd, elsewhere, own)
    : join(folder, '.askbook', 'checks');
  return join(runs, dataIdentity(workspace, connection, view).id);
}
