import * as setup from '../../../setup/index.js';
import { AskbookError } from '../../protocol/index.js';
import { ownLayout } from './own-layout.js';

export type SetupContext = Parameters<typeof setup.runStep>[0] & { readonly signal: AbortSignal };

/** Runs work that needs Jupyter's programs, until a stop signal. Nothing if it was stopped. */
export async function withJupyter<Result>(
  work: (context: SetupContext) => Promise<Result>,
): Promise<Result | undefined> {
  const { signal, release } = setup.watchStopSignals();
  try {
    return await work({ paths: ownLayout(), progress: setup.createProgress(), signal });
  } catch (error) {
    if (signal.aborted) return undefined;
    if (!(error instanceof setup.SetupError)) throw error;
    throw new AskbookError('setup-failed', error.reason, error.remedy, { cause: error });
  } finally {
    release();
  }
}
