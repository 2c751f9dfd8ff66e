import { isServerAddress } from '../egress/index.js';
import { inputFor, type Operation } from './operation.js';
import { operations } from './operations/index.js';
import type { OperationName, SessionOptions } from './session.js';
import { Workspace } from './workspace.js';

/** Throws now what would stop the operation later. It opens no data, which may be away until then. */
export async function checkOperation(
  name: OperationName,
  input: unknown,
  options: SessionOptions = {},
): Promise<void> {
  const operation: Operation = operations[name];
  const parsed = inputFor(operation, input);
  // A server has its own project and mail settings.
  if (options.db?.some(isServerAddress)) return;
  const workspace = new Workspace(options);
  try {
    if (options.project !== undefined) await workspace.project();
    await operation.checkAhead?.(workspace, parsed);
  } finally {
    await workspace.close();
  }
}
