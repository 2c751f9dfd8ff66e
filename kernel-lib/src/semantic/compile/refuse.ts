import { AskbookError } from '../../protocol/index.js';

/** Ends the compilation. `compile` returns it as a problem. */
export function refuse(cause: string, remedy: string): never {
  throw new AskbookError('cannot-compile', cause, remedy);
}
