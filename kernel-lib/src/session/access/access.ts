import { LRUCache } from 'lru-cache';
import type { Principal } from '../../identity/index.js';
import { AskbookError, type Answer, type Problem } from '../../protocol/index.js';
import type { Connection } from '../data/connection.js';
import type { Operation, OperationRun } from '../operation.js';
import type { Workspace } from '../workspace.js';
import { markAnswer } from './mark-answer.js';
import { notPermitted, permits } from './may-run.js';
import { newResultPrefix, RoleWarehouse } from './role-warehouse.js';
import { isInjection } from './screen-question.js';

const MOST_OWN_QUERIES = 200;

/** The inputs, of any operation, that hold a question, SQL or a path. */
interface Sent {
  readonly question?: unknown;
  readonly generate?: unknown;
  readonly sql?: unknown;
  readonly out?: unknown;
  readonly origin?: { readonly sql: string; readonly query?: unknown };
}

/** Holds one session to what its principal may do. */
export class Access {
  readonly #resultPrefix = newResultPrefix();
  /** SQL that Askbook wrote for this user, which they may run again without the right to SQL. */
  readonly #own = new LRUCache<string, true>({ max: MOST_OWN_QUERIES });
  readonly #stored = new WeakMap<Connection, Connection>();

  constructor(
    readonly principal: Principal,
    private readonly isShared: boolean,
  ) {}

  /** The connection as this user has it. Throws if a rule does not fit the data. */
  async confine(stored: Connection): Promise<Connection> {
    const { grants } = this.principal;
    const vet = (sql: string) =>
      this.#own.has(sql.trim()) ? undefined : this.#onlyAggregates().problem;
    const connection = this.#as(stored, this.#resultPrefix, grants.aggregates && vet);
    if (stored.sources.length > 0) await connection.catalog();
    this.#stored.set(connection, stored);
    return connection;
  }

  storedOf(connection: Connection): Connection {
    return this.#stored.get(connection) ?? connection;
  }

  /** The same view without this user's results, for what is learnt once for all who share it. */
  commonView(connection: Connection): Connection {
    return this.#as(this.storedOf(connection), newResultPrefix());
  }

  vouch(sql: string): void {
    if (!this.principal.may('sql')) this.#own.set(sql.trim(), true);
  }

  /** Throws unless the user may run the operation at all. */
  requireOperation(name: string, operation: Operation): void {
    if (permits(this.principal, name, operation, this.isShared)) return;
    if (!permits(this.principal, name, operation, false))
      throw notPermitted(this.principal, name === 'sql' ? 'SQL' : `The operation ${name}`);
    const cause = `The operation ${name} is not permitted here: other users share this data.`;
    throw new AskbookError('not-permitted', cause, "Run it on the server's machine.");
  }

  /** Throws unless the user may run it on this input. */
  async requireInput(sent: Sent, workspace: Workspace, run: OperationRun): Promise<void> {
    if (typeof sent.question === 'string' && isInjection(sent.question)) {
      const cause = 'That tries to change the rules, which no question can, so it was blocked.';
      throw new AskbookError('blocked', cause, 'Ask about the data.');
    }
    if (this.isShared && sent.out)
      throw notPermitted(
        this.principal,
        "Choosing a folder on the server's machine",
        'Leave it out.',
      );
    if (this.principal.may('sql')) return;
    if (sent.sql !== undefined || sent.generate) throw notPermitted(this.principal, 'SQL');
    if (!sent.origin || this.#own.has(sent.origin.sql.trim())) return;
    // After a restart, an answer is known again by its plan.
    await (await import('./compile-again.js')).compileAgain(sent.origin.query, workspace, run);
    if (!this.#own.has(sent.origin.sql.trim()))
      throw notPermitted(this.principal, 'Running stored SQL', 'Ask the question again.');
  }

  finish(answer: Answer, sent: Sent): Answer {
    if (answer.origin && answer.status === 'answered') this.vouch(answer.origin.sql);
    return markAnswer(answer, this.principal, sent.origin !== undefined);
  }

  #onlyAggregates(): AskbookError {
    return notPermitted(this.principal, 'A query that is not a metric by its permitted groups');
  }

  #as(stored: Connection, resultPrefix: string, vet?: (sql: string) => Problem | undefined) {
    const { principal, isShared } = this;
    const isOwnLogin = stored.sources.some(
      (source) => /^\s*postgres\w*:\/\/(\w+)[:@]/.exec(source)?.[1] === principal.login,
    );
    const options = { resultPrefix, isShared, isOwnLogin };
    const warehouse = new RoleWarehouse(stored.warehouse, principal, options);
    return stored.as({ key: principal.viewKey, isLimited: principal.isLimited, warehouse, vet });
  }
}
