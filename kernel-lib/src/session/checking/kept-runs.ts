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

/** The run before `current`, or the one that `baseline` names by its name, id or day. */
export async function earlierRun(workspace: Workspace, current: CheckRun, baseline?: string) {
  const runs = await openRuns(workspace);
  if (baseline !== undefined) return runs.baseline(baseline, current.id);
  return (await runs.newest(1, (id) => id < current.id))[0];
}
