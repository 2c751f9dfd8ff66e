import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as setup from '../../../setup/index.js';
import { AskbookError, createAnswer, type Answer } from '../../protocol/index.js';
import { checkedVersion, dataFolder, findJupyter, noJupyter } from './find-jupyter.js';
import { searchedFolders, type Scope } from './find-jupyter.js';
import { withJupyter } from './with-jupyter.js';

/** Registers the kernel and extension with a JupyterLab that the user has. */
export async function install(scope: Scope): Promise<Answer> {
  const programs = findJupyter(scope);
  if (!programs) throw noJupyter(scope);
  const version = await checkedVersion(programs);
  const [folder, searched] = await Promise.all([dataFolder(scope), searchedFolders(programs)]);
  const answer = await withJupyter(async (context) => {
    const { paths } = context;
    if (!existsSync(join(paths.extension, 'package.json')))
      await setup.runStep(context, setup.extensionStep(paths));
    changing(folder, () => setup.register(paths, folder));
    return createAnswer({
      text: `Added the Askbook kernel and extension to ${folder}, for JupyterLab ${version}. Restart it if it is running.`,
      notices: whyUnseen(folder, searched),
    });
  });
  return answer ?? createAnswer({ status: 'cancelled', text: 'Stopped. Nothing was added.' });
}

export async function uninstall(scope: Scope): Promise<Answer> {
  const folder = await dataFolder(scope);
  const removed = changing(folder, () => setup.unregister(folder));
  return createAnswer({
    text:
      removed.length > 0
        ? `Removed the Askbook kernel and extension from ${folder}.`
        : `Askbook is not installed in ${folder}. If it was given --sys-prefix or --prefix, give the same.`,
  });
}

function whyUnseen(folder: string, searched: readonly string[]): string[] {
  if (!searched.includes(folder))
    return [`That JupyterLab does not look in ${folder}. Add the folder to JUPYTER_PATH.`];
  return searched
    .slice(0, searched.indexOf(folder))
    .filter((earlier) => existsSync(setup.registrationIn(earlier).kernelspec))
    .map((earlier) => `JupyterLab finds the Askbook in ${earlier} first. Uninstall that one.`);
}

function changing<Result>(folder: string, change: () => Result): Result {
  try {
    return change();
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (!code) throw error;
    const remedy = 'Run this as a user who may write there, or choose another place: see --help.';
    const cause = `${folder} cannot be written to (${code}).`;
    throw new AskbookError('setup-failed', cause, remedy, { cause: error });
  }
}
