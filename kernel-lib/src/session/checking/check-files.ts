import { basename, dirname, resolve } from 'node:path';
import { checksNotebook, mergeChecks, type CheckSet } from '../../checks/index.js';
import { replaceFile, throwIfDiskFull, withFileLock, writeNewFiles } from '../../disk/index.js';
import { AskbookError, createAnswer } from '../../protocol/index.js';
import { pathFrom, place } from '../files/paths.js';
import type { Project } from '../project.js';
import type { Workspace } from '../workspace.js';
import { checksOrNone, projectChecks } from './project-checks.js';

/** Writes the checks into checks.yaml, each in place of its namesake. Returns what to tell. */
export async function saveChecks({ cwd }: Workspace, project: Project, added: CheckSet) {
  const { file } = await checksOrNone(project);
  try {
    await withFileLock(file, async () =>
      replaceFile(file, await mergeChecks(await checksOrNone(project), added)),
    );
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    if (code === undefined) throw cause;
    throwIfDiskFull(cause, file);
    const remedy = 'Check that you may write to it.';
    throw new AskbookError('usage', `${file} cannot be written (${code}).`, remedy, { cause });
  }
  return `Saved in ${place(cwd, { file })}.`;
}

export async function writeNotebook(
  { cwd }: Workspace,
  project: Project,
  path: string,
  only?: string,
) {
  const set = await projectChecks(project);
  const file = resolve(cwd, path.endsWith('.ipynb') ? path : `${path}.ipynb`);
  const toProject = pathFrom(dirname(file), dirname(set.file)) || '.';
  const text = await checksNotebook({ set, project: toProject, only });
  await writeNewFiles(dirname(file), [{ path: basename(file), text }]);
  return createAnswer({ text: `Wrote ${place(cwd, { file })}.` });
}
