import { RunStore, type CheckRun } from '../../checks/index.js';
import type { Workspace } from '../workspace.js';
import { noProject } from './project-checks.js';
import { limitedView, runFolder } from './run-folder.js';

export async function openRuns(workspace: Workspace): Promise<RunStore> {
  const folder = runFolder(workspace, await workspace.connection(), await limitedView(workspace));
  return new RunStore(folder ?? noProject());
}

export async function keepRun(workspace: Workspace, run: CheckRun): Promise<void> {
  await (await openRuns(workspace)).keep(run);
}
