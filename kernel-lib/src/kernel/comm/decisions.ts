import { randomUUID } from 'node:crypto';
import type { ApprovalRequest, Decision, PendingApproval } from '../../protocol/index.js';

/** The approvals that wait for a person in JupyterLab. */
export class Decisions {
  readonly #waiting = new Map<string, (decision: Decision) => void>();

  wait(
    request: ApprovalRequest,
    signal: AbortSignal,
    show: (approval: PendingApproval) => void,
  ): Promise<Decision> {
    signal.throwIfAborted();
    const id = randomUUID();
    return new Promise((resolve, reject) => {
      const abort = () => {
        this.#waiting.delete(id);
        reject(signal.reason as Error);
      };
      signal.addEventListener('abort', abort, { once: true });
      this.#waiting.set(id, (decision) => {
        signal.removeEventListener('abort', abort);
        resolve(decision);
      });
      show({ id, ...request });
    });
  }

  /** Each id counts once, so that a double click cannot approve SQL that nobody has seen. */
  decide(id: string, decision: Decision): void {
    this.#waiting.get(id)?.(decision);
    this.#waiting.delete(id);
  }
}
