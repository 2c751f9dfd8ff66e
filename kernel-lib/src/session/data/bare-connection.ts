import { createGuard } from '../../guard/index.js';
import type { RunOptions } from '../../protocol/index.js';
import { connect } from './connect.js';
import type { Connection } from './connection.js';
import { loadProject } from '../project.js';
import type { Workspace } from '../workspace.js';

/** Opens data for a project that does not exist yet, free of any project that lies above it. */
export async function withBareConnection<T>(
  { cwd, env, options }: Workspace,
  sources: readonly string[],
  run: RunOptions,
  use: (connection: Connection) => Promise<T>,
): Promise<T> {
  const project = await loadProject(undefined);
  const { timeZone } = project.calendar;
  const rules = { guard: createGuard(), limits: { timeoutSeconds: options.timeoutSeconds } };
  const connection = await connect(project, sources, { ...run, cwd, env, timeZone }, rules);
  try {
    return await use(connection);
  } finally {
    await connection.warehouse.close();
    await rules.guard.close();
  }
}

/** The data that the user gave: with --db, or to %connect. */
export async function givenSources(workspace: Workspace): Promise<readonly string[]> {
  return (await workspace.openConnection())?.sources ?? workspace.options.db ?? [];
}
