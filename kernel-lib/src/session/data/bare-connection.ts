import { createGuard } from '../../guard/index.js';
import type { RunOptions } from '../../protocol/index.js';
import { Connection } from './connection.js';
import { openSources } from './open-sources.js';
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
  const opened = await openSources(sources, { ...run, cwd, env, timeZone });
  const { rowCap, timeoutSeconds } = project.settings;
  const policy = {
    rowCap,
    timeoutMs: (options.timeoutSeconds ?? timeoutSeconds) * 1000,
    scope: [],
  };
  const guard = createGuard();
  try {
    return await use(new Connection(project, opened, sources, policy, guard));
  } finally {
    await opened.warehouse.close();
    await guard.close();
  }
}

/** The data that the user gave: with --db, or to %connect. */
export async function givenSources(workspace: Workspace): Promise<readonly string[]> {
  return (await workspace.openConnection())?.sources ?? workspace.options.db ?? [];
}
