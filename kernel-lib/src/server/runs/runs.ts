import { randomUUID } from 'node:crypto';
import type { Decision } from '../../protocol/index.js';
import type { RunBoard } from '../../session/index.js';

const POLL_MS = 200;
const APPROVAL_MS = 15 * 60_000;

interface Waiting {
  readonly approval: string;
  decide(decision: Decision): void;
}

interface Run {
  readonly id: string;
  readonly controller: AbortController;
  waiting?: Waiting | undefined;
}

/** This process's streamed runs. Their orders come through the board, whichever process took them. */
export class Runs {
  readonly #own = new Map<string, Run>();
  readonly #timer = setInterval(() => void this.#pollUnlessPolling(), POLL_MS).unref();
  #isPolling = false;

  constructor(private readonly board: RunBoard) {}

  async start(owner: string): Promise<Run> {
    const run = { id: randomUUID(), controller: new AbortController() };
    await this.board.add(run.id, owner);
    this.#own.set(run.id, run);
    return run;
  }

  async end({ id }: Run): Promise<void> {
    this.#own.delete(id);
    // A row that stays is soon taken for dead.
    await this.board.remove(id).catch(() => undefined);
  }

  /** Gives a rejection if the run is stopped, or if nobody decides in time. */
  async waitForDecision(run: Run, announce: (approval: string) => void): Promise<Decision> {
    const approval = randomUUID();
    const { signal } = run.controller;
    await this.board.ask(run.id, approval);
    return new Promise((resolve) => {
      const decide = (decision: Decision) => {
        clearTimeout(timer);
        signal.removeEventListener('abort', reject);
        run.waiting = undefined;
        resolve(decision);
      };
      const reject = () => decide({ kind: 'reject' });
      const timer = setTimeout(reject, APPROVAL_MS);
      signal.addEventListener('abort', reject);
      run.waiting = { approval, decide };
      if (signal.aborted) reject();
      else announce(approval);
    });
  }

  async decide(owner: string, approval: string, decision: Decision): Promise<boolean> {
    const isFound = await this.board.decide(owner, approval, decision);
    await this.#poll();
    return isFound;
  }

  async cancel(owner: string, run: string): Promise<boolean> {
    const isFound = await this.board.cancel(owner, run);
    await this.#poll();
    return isFound;
  }

  close(): void {
    clearInterval(this.#timer);
    for (const { controller } of this.#own.values()) controller.abort();
  }

  async #pollUnlessPolling(): Promise<void> {
    if (this.#isPolling) return;
    this.#isPolling = true;
    await this.#poll();
    this.#isPolling = false;
  }

  async #poll(): Promise<void> {
    if (this.#own.size === 0) return;
    // The orders stay on the board, and the next poll finds them.
    const orders = await this.board.read([...this.#own.keys()]).catch(() => []);
    for (const { id, isCancelled, approval, decision } of orders) {
      const run = this.#own.get(id);
      if (isCancelled) run?.controller.abort();
      else if (decision && run?.waiting?.approval === approval) run.waiting.decide(decision);
    }
  }
}
