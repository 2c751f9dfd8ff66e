import type { Principal } from '../../identity/index.js';
import { operations } from '../operations/index.js';
import { permits } from './may-run.js';

/** The names of all that the user may run. Without a principal, it is the owner. */
export function permittedOperations(principal: Principal | undefined, isShared: boolean): string[] {
  return Object.entries(operations).flatMap(([name, operation]) =>
    !principal || permits(principal, name, operation, isShared) ? name : [],
  );
}
