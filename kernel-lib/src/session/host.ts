import type { Policies, Principal } from '../identity/index.js';
import type { ModelIdentity } from '../protocol/index.js';
import { permittedOperations } from './access/permitted-operations.js';
import type { AuditEvent } from './audit/recorder.js';
import { requireMcp } from './mcp/mcp-setting.js';
import type { Memory } from './memory/memory.js';
import { remembering, type Thread } from './memory/remembering.js';
import { sessionOn } from './open-session.js';
import type { Operation } from './operation.js';
import { operations } from './operations/index.js';
import { servedDataName } from './replay/data-name.js';
import type { Session, SessionOptions } from './session.js';
import { Workspace } from './workspace.js';

/** One warehouse, guard and local model for many users' sessions. Each part opens at first use. */
export interface Host {
  /** Read from the project's file at each call. */
  policies(): Promise<Policies>;
  /** Costs next to nothing. Closing it frees the user's results and conversation. */
  openSession(principal: Principal, thread?: Thread): Session;
  /** Where threads are stored. It opens the data too. */
  openMemory(): Promise<Memory>;
  /** The names of all that the user may run here. */
  operationsOf(principal: Principal): string[];
  /** What the user's pins call this data. Nothing if the role has no pins. */
  pinsOf(principal: Principal): Promise<string | undefined>;
  model(): Promise<ModelIdentity | null>;
  /** Records something that is no operation. Throws `audit-failed`. */
  audit(event: AuditEvent): Promise<void>;
  /** Throws unless the project and the mode allow MCP. */
  requireMcp(): Promise<unknown>;
  /** Close the sessions first. */
  close(): Promise<void>;
}

/** The operations that a host runs for some role. */
export function servedOperations() {
  return Object.entries<Operation>(operations)
    .filter(([, { served }]) => served)
    .map(([name, { summary, input }]) => ({ name, summary, input }));
}

export function openHost(options: Omit<SessionOptions, 'as' | 'principal'> = {}): Host {
  const own = { ...options, as: undefined, principal: undefined, notebookFolder: undefined };
  const home = new Workspace({ ...own, isHost: true });
  return {
    policies: () => home.policies(),
    openSession(principal, thread) {
      // A session without one would be the owner's.
      if (!(principal as Principal | undefined)) throw new TypeError('A principal is needed');
      const workspace = new Workspace({ ...own, principal }, home);
      const session = sessionOn(workspace);
      return thread ? remembering(session, workspace, principal, thread) : session;
    },
    openMemory: async () => (await import('./memory/open-memory.js')).openMemory(home),
    operationsOf: (principal) => permittedOperations(principal, true),
    pinsOf: async (principal) =>
      principal.may('pin', 'configure')
        ? servedDataName((await home.connection()).project)
        : undefined,
    model: async () =>
      (await operations.model.handle(home, {}, { receipt: home.ledger.newReceipt() })).model,
    audit: (event) => home.recorder.write(home.recorder.recordOf(event)),
    requireMcp: () => requireMcp(home),
    close: () => home.close(),
  };
}
