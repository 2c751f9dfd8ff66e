import { existsSync } from 'node:fs';
import { dirname, isAbsolute } from 'node:path';

/**
 * JupyterLab, nbconvert and Askbook's papermill engine name the notebook. Other clients only start
 * the kernel in its folder.
 */
export function notebookFolder({ JPY_SESSION_NAME: path = '' }: NodeJS.ProcessEnv): string {
  return isAbsolute(path) && existsSync(dirname(path)) ? dirname(path) : process.cwd();
}
