import { createHash } from 'node:crypto';
import type { Admission, Guard, GuardedQuery, GuardPolicy } from '../guard/index.js';
import {
  AskbookError,
  type Catalog,
  type ConnectionIdentity,
  type Parameter,
  type Table,
} from '../protocol/index.js';
import { redactSecrets, type Warehouse } from '../warehouse/index.js';
import type { Project } from './project.js';

export interface QueryLimits {
  readonly rowCap?: number;
  readonly timeoutMs?: number;
}

/** A warehouse behind the guard, under one project's rules. */
export class Connection {
  readonly #partialResults = new Set<string>();

  constructor(
    readonly project: Project,
    readonly warehouse: Warehouse,
    /** Empty when nothing is connected: SQL then runs on an empty DuckDB. */
    readonly sources: readonly string[],
    readonly notices: readonly string[],
    readonly policy: GuardPolicy,
    private readonly guard: Guard,
  ) {}

  /** The same for the same sources and scope, so that a stored answer can be held against it. */
  get identity(): ConnectionIdentity {
    const sources = this.sources.map((source) => redactSecrets(source)).sort();
    const { label } = this.warehouse;
    const described = JSON.stringify([label, sources, this.policy.scope]);
    return { id: createHash('sha256').update(described).digest('hex').slice(0, 16), label };
  }

  catalog(): Promise<Catalog> {
    return this.warehouse.catalog();
  }

  async admit(
    sql: string,
    options: QueryLimits & { readonly parameters?: readonly Parameter[] } = {},
  ): Promise<Admission> {
    const policy = {
      ...this.policy,
      rowCap: options.rowCap ?? this.policy.rowCap,
      timeoutMs: Math.min(options.timeoutMs ?? Infinity, this.policy.timeoutMs),
    };
    const request = { sql, parameters: options.parameters, policy };
    let admission = await this.guard.admit({ ...request, catalog: await this.catalog() });
    if (!admission.admitted && admission.problem.code === 'unknown-table') {
      // The table may have been created since the catalog was read.
      const catalog = await this.warehouse.catalog({ refresh: true });
      admission = await this.guard.admit({ ...request, catalog });
    }
    return admission.admitted ? this.#refusePartialResults(admission.query) : admission;
  }

  /** Runs SQL that Askbook wrote itself; a refusal is thrown. */
  async query(sql: string, options: QueryLimits & { signal?: AbortSignal } = {}): Promise<Table> {
    return this.warehouse.run(await this.require(sql, options), options.signal);
  }

  /** Like `admit`, but a refusal is thrown. */
  async require(sql: string, options: QueryLimits = {}): Promise<GuardedQuery> {
    const admission = await this.admit(sql, options);
    if (admission.admitted) return admission.query;
    const { code, cause, remedy } = admission.problem;
    throw new AskbookError(code, cause, remedy);
  }

  async bindResult(name: string, table: Table): Promise<void> {
    await this.warehouse.bindResult(name, table);
    if (table.truncated) this.#partialResults.add(name.toLowerCase());
    else this.#partialResults.delete(name.toLowerCase());
  }

  /** A sum over a capped result would look right and be wrong. */
  #refusePartialResults(query: GuardedQuery): Admission {
    const partial = query.tables.find(
      ({ kind, name }) => kind === 'result' && this.#partialResults.has(name.toLowerCase()),
    );
    if (!partial) return { admitted: true, query };
    return {
      admitted: false,
      problem: {
        code: 'partial-result',
        cause: `${partial.name} holds only the first rows of its query, so figures from it would be wrong.`,
        remedy: 'Bind it again with a higher --row-cap, or use its SQL as a subquery.',
      },
    };
  }
}
