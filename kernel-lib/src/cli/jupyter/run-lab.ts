import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as setup from '../../../setup/index.js';
import { AskbookError } from '../../protocol/index.js';

type Context = Parameters<typeof setup.runStep>[0];

const INTERRUPTED = 130;

/** Runs JupyterLab until it is stopped, installing it first if need be. Gives its exit code. */
export async function runLab(args: readonly string[]): Promise<number> {
  const { signal, release } = setup.watchStopSignals();
  const paths = setup.layout();
  const context = { paths, progress: setup.createProgress(), signal };
  try {
    await Promise.all([setup.provisionJupyter(context), buildMissingExtension(context)]);
    const env = setup.jupyterEnvironment(paths);
    return await setup.run([paths.jupyterLab, ...args], { env, signal });
  } catch (error) {
    if (signal.aborted) return INTERRUPTED;
    if (!(error instanceof setup.SetupError)) throw error;
    throw new AskbookError('setup-failed', error.reason, error.remedy, { cause: error });
  } finally {
    release();
  }
}

/** Answers have an HTML form too, so JupyterLab is still worth opening if this fails. */
async function buildMissingExtension(context: Context): Promise<void> {
  if (existsSync(join(context.paths.extension, 'package.json'))) return;
  try {
    await setup.runStep(context, setup.extensionStep(context.paths));
  } catch (error) {
    if (!(error instanceof setup.SetupError)) throw error;
    context.progress.note(`Charts will not be interactive. ${error.message}`);
  }
}
