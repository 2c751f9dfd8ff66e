import type { Admission, Guard, GuardedQuery, GuardPolicy } from '../../guard/index.js';
import {
  AskbookError,
  redactSecrets,
  type Catalog,
  type ConnectionIdentity,
  type Parameter,
  type Problem,
  type Table,
} from '../../protocol/index.js';
import type { Warehouse } from '../../warehouse/index.js';
import { checksum } from '../checksum.js';
import type { LoadedFiles } from './loaded-files.js';
import type { OpenedSources } from './open-sources.js';
import { inheritedCaveats } from './inherited-caveats.js';
import { unsettledProblem } from './unsettled-columns.js';
import type { Project } from '../project.js';

interface QueryLimits {
  readonly rowCap?: number;
  readonly timeoutMs?: number;
}

interface Request extends QueryLimits {
  readonly parameters?: readonly Parameter[];
}

/** How a connection is narrowed for a user with a role. */
interface ConnectionRole {
  /** Equal only for users who may see the same data. */
  readonly key: string;
  readonly isLimited: boolean;
  /** Its catalog is the role's, and carries the limits that the guard applies. */
  readonly warehouse: Warehouse;
  /** Why this SQL may not even be shown to the guard. */
  readonly vet?: ((sql: string) => Problem | undefined) | undefined;
}

/** A warehouse behind the guard, under one project's rules. */
export class Connection {
  readonly warehouse: Warehouse;
  readonly files: LoadedFiles;
  readonly notices: string[];
  readonly #opened: OpenedSources;
  #label: string;
  readonly #partialResults = new Set<string>();

  constructor(
    readonly project: Project,
    opened: OpenedSources,
    private readonly given: readonly string[],
    readonly policy: GuardPolicy,
    private readonly guard: Guard,
    private readonly role?: ConnectionRole,
  ) {
    this.#opened = opened;
    this.#label = opened.warehouse.label;
    this.warehouse = role?.warehouse ?? opened.warehouse;
    this.files = opened.files;
    // What is said of how a file was read quotes its cells.
    this.notices = role?.isLimited ? [] : opened.notices;
  }

  /** The same data, for a user with a role. */
  as(role: ConnectionRole): Connection {
    const { project, given, policy, guard } = this;
    const connection = new Connection(project, this.#opened, given, policy, guard, role);
    connection.#label = this.#label;
    return connection;
  }

  /** For checks on a permitted value, which a role that gets only aggregates needs too. */
  get probes(): Connection {
    return this.role?.vet ? this.as({ ...this.role, vet: undefined }) : this;
  }

  /** What no answer has said yet of the loaded files. */
  takeNews(): string[] {
    return this.role?.isLimited ? [] : this.files.takeNews();
  }

  /** Empty when nothing is connected or loaded: SQL then runs on an empty DuckDB. */
  get sources(): readonly string[] {
    return [...this.given, ...this.files.added];
  }

  /** The same for the same sources and scope, so that a stored answer can be held against it. */
  get identity(): ConnectionIdentity {
    // Loading one more file leaves the earlier answers at home.
    const own = this.given.length > 0 ? this.given : this.sources.slice(0, 1);
    const sources = own.map((source) => redactSecrets(source)).sort();
    const { label } = this.warehouse;
    const described = JSON.stringify([
      this.given.length > 0 && this.#label,
      sources,
      this.policy.scope,
      ...(this.role?.isLimited ? [this.role.key] : []),
    ]);
    return { id: checksum(described, 16), label };
  }

  /** Changes whenever what queries can see does. Nothing for a server's data, or a limited role's. */
  async dataStamp(): Promise<string | undefined> {
    const isKnown = !this.role?.isLimited && (await this.catalog()).dialect === 'duckdb';
    return isKnown ? JSON.stringify([this.files.stamp, this.policy.scope]) : undefined;
  }

  catalog(): Promise<Catalog> {
    return this.warehouse.catalog();
  }

  async admit(sql: string, options: Request = {}): Promise<Admission> {
    const admission = await this.#admit(sql, options);
    const problem = admission.admitted && unsettledProblem(admission.query);
    return problem ? { admitted: false, problem } : admission;
  }

  async #admit(sql: string, options: Request): Promise<Admission> {
    const problem = this.role?.vet?.(sql);
    if (problem) return { admitted: false, problem };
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

  /** Runs SQL that Askbook wrote itself, which may look up an unsettled column's values too. */
  async query(sql: string, options: QueryLimits & { signal?: AbortSignal } = {}): Promise<Table> {
    return this.warehouse.run(admitted(await this.#admit(sql, options)), options.signal);
  }

  /** Like `admit`, but a refusal is thrown. */
  async require(sql: string, options: QueryLimits = {}): Promise<GuardedQuery> {
    return admitted(await this.admit(sql, options));
  }

  async bindResult(name: string, table: Table): Promise<void> {
    const caveats = inheritedCaveats(table, await this.catalog());
    await this.warehouse.bindResult(name, { ...table, caveats });
    if (table.truncated) this.#partialResults.add(name.toLowerCase());
    else this.#partialResults.delete(name.toLowerCase());
  }

  /** Lets SQL go on reading the results that were bound on an earlier connection. */
  async adoptResults(earlier: Connection): Promise<void> {
    const [own, other] = [this.#opened.warehouse, earlier.#opened.warehouse];
    if (!other.hasResults) return;
    await this.files.ensureLocal();
    this.notices.push(...(await own.adoptResults(other)));
    for (const name of earlier.#partialResults) this.#partialResults.add(name);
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

function admitted(admission: Admission): GuardedQuery {
  if (admission.admitted) return admission.query;
  throw AskbookError.of(admission.problem);
}
