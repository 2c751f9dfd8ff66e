import { access, constants } from 'node:fs/promises';
import { basename, dirname, relative, resolve, sep } from 'node:path';
import { checksNotebook, mergeChecks, type CheckSet } from '../../checks/index.js';
import { AskbookError, createAnswer } from '../../protocol/index.js';
import { writeNewFiles } from '../../semantic/index.js';
import { place } from '../files/place.js';
import type { Project } from '../project.js';
import type { Workspace } from '../workspace.js';
import { checksOrNone, projectChecks } from './project-checks.js';

const LOCK = { realpath: false, retries: { retries: 100, maxTimeout: 200, minTimeout: 10 } };

/** Writes the checks into checks.yaml, each in place of its namesake. Returns what to tell. */
export async function saveChecks({ cwd }: Workspace, project: Project, added: CheckSet) {
  const { file } = await checksOrNone(project);
  const [{ default: lockfile }, { default: writeAtomically }] = await Promise.all([
    import('proper-lockfile'),
    import('write-file-atomic'),
  ]);
  try {
    // A rename would replace a read-only file.
    await access(file, constants.W_OK).catch((error: unknown) => {
      if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
    });
    const release = await lockfile.lock(file, LOCK);
    try {
      await writeAtomically(file, await mergeChecks(await checksOrNone(project), added));
    } finally {
      await release();
    }
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    if (code === undefined) throw cause;
    const remedy = 'Check that you may write to it, and that the disk has room.';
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
  const toProject = relative(dirname(file), dirname(set.file)).replaceAll(sep, '/') || '.';
  const text = await checksNotebook({ set, project: toProject, only });
  await writeNewFiles(dirname(file), [{ path: basename(file), text }]);
  return createAnswer({ text: `Wrote ${place(cwd, { file })}.` });
}
