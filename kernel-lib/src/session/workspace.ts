import { resolve } from 'node:path';
import type { Agent } from '../agent/index.js';
import { createScanner, Ledger, modeOf, Placeholders } from '../egress/index.js';
import type { Boundary, Receipt } from '../egress/index.js';
import type { Policies } from '../identity/index.js';
import { AskbookError, type RunOptions } from '../protocol/index.js';
import type { Access } from './access/access.js';
import type { CommonViews } from './access/role-subject.js';
import { Recorder } from './audit/recorder.js';
import type { Connection } from './data/connection.js';
import { Connector } from './data/connector.js';
import { IdleTask } from './idle-task.js';
import { Lazy } from './lazy.js';
import { limitsOf } from './limits.js';
import { ModelChoice } from './model-choice.js';
import { loadProject, nearestProject, type Project } from './project.js';
import type { PinFile } from './replay/pin-file.js';
import type { SessionOptions } from './session.js';
import type { Subject } from './asking/subject.js';

/** A server runs for months, and its audit log has the rest. */
const SHARED_LEDGER_ENTRIES = 50;

/** Everything that one session holds open. Each part opens at its first use. */
export class Workspace {
  readonly cwd: string;
  readonly env: NodeJS.ProcessEnv;
  readonly connector: Connector;
  readonly models: ModelChoice;
  readonly agent: Lazy<Agent>;
  readonly recorder: Recorder;
  readonly ledger: Ledger;
  readonly #placeholders = new Placeholders();
  readonly idle = new IdleTask();
  /** Given to `connect`, as by a notebook's parameter. It outranks the option and the environment. */
  fixedToday: string | undefined;
  readonly #home: Workspace | undefined;
  readonly #access = new Lazy<Access>();
  readonly #pinFile = new Lazy<PinFile>();
  readonly #views: CommonViews = new WeakMap();
  readonly #subjects = new WeakMap<Connection, Subject>();

  /** With a `home`, this is one user's session on that workspace's data and models. */
  constructor(
    readonly options: SessionOptions,
    home?: Workspace,
    private readonly lentModels = home?.models,
  ) {
    this.cwd = options.cwd ?? process.cwd();
    this.env = options.env ?? process.env;
    this.#home = home;
    this.recorder = home?.recorder ?? new Recorder(this);
    this.ledger = new Ledger((home ?? options.isHost) ? SHARED_LEDGER_ENTRIES : Infinity);
    this.connector = new Connector(this, home?.connector);
    this.agent = home?.agent ?? new Lazy();
    this.models =
      lentModels ?? new ModelChoice(options.model ?? this.env.ASKBOOK_MODEL, this.env, this.ledger);
  }

  get isShared(): boolean {
    return this.#home !== undefined;
  }

  async policies(): Promise<Policies> {
    const { folder } = await this.currentProject();
    return (await import('./access/load-policies.js')).loadPolicies(folder);
  }

  /** What the session's user may do. Nothing for the owner, who may do anything. */
  access(): Promise<Access> | undefined {
    const { as, principal } = this.options;
    if (as === undefined && !principal) return undefined;
    return this.#access.get(async () => {
      const { Access } = await import('./access/access.js');
      if (principal) return new Access(principal, this.isShared);
      const { loadPolicies } = await import('./access/load-policies.js');
      const policies = await loadPolicies((await this.project()).folder);
      return new Access(policies.principal(as ?? ''), this.isShared);
    });
  }

  limits() {
    return limitsOf(this.options, this.env, this.fixedToday);
  }

  today({ calendar }: Project): string {
    const fixed = this.limits().today;
    // Swedish writes dates in ISO order.
    return fixed ?? new Date().toLocaleDateString('sv', { timeZone: calendar.timeZone });
  }

  boundary({ settings }: Project, receipt: Receipt): Boundary {
    const mode = modeOf(this.env, settings.llmMode);
    return { mode, receipt, scanner: createScanner(this.env), placeholders: this.#placeholders };
  }

  /** The pins of the notebook's folder. Nothing outside a notebook. */
  pinFile(): Promise<PinFile> | undefined {
    const folder = this.options.notebookFolder;
    if (folder === undefined) return undefined;
    return this.#pinFile.get(
      async () => new (await import('./replay/pin-file.js')).PinFile(folder),
    );
  }

  /** The project that the options or the working folder point to. */
  project(named = this.options.project): Promise<Project> {
    return loadProject(named === undefined ? nearestProject(this.cwd) : resolve(this.cwd, named));
  }

  /** That of the open connection, if there is one. It opens no data. */
  async currentProject(): Promise<Project> {
    return (await this.openConnection())?.project ?? this.project();
  }

  connection(run: RunOptions = {}): Promise<Connection> {
    return this.connector.get(run);
  }

  /** The connection, if one is open already. */
  openConnection(): Promise<Connection | undefined> {
    return this.connector.peek();
  }

  /** Like `connection`, for an operation that means nothing without data. */
  async connectionWithData(run: RunOptions = {}): Promise<Connection> {
    const connection = await this.connection(run);
    if (connection.sources.length > 0 || (await connection.catalog()).tables.length > 0) {
      return connection;
    }
    throw new AskbookError(
      'not-connected',
      'No data is connected.',
      'Give a file, a folder or a postgres:// or trino:// URL to %connect in a notebook, or to --db.',
    );
  }

  /** What is known about the connected data, and the conversation about it. */
  async subject(run: RunOptions = {}, needsData = true): Promise<Subject> {
    const [connection, { Subject }] = await Promise.all([
      needsData ? this.connectionWithData(run) : this.connection(run),
      import('./asking/subject.js'),
    ]);
    const access = await this.access();
    const roles = access && (await import('./access/role-subject.js'));
    const today = () => this.today(connection.project);
    const subject =
      this.#subjects.get(connection) ??
      (roles
        ? new roles.RoleSubject(connection, access, (this.#home ?? this).#views, today)
        : new Subject(connection));
    this.#subjects.set(connection, subject);
    return subject;
  }

  /** The same data and models, as a user of the project's policies would have them. */
  async previewOf(as: string): Promise<Workspace> {
    const { project, sources } = await this.connection();
    const data = { project: project.folder, db: sources, today: this.limits().today };
    const options = { ...this.options, ...data, as, principal: undefined };
    return new Workspace(options, undefined, this.models);
  }

  /** Whatever goes wrong, the first question meets it again and reports it. */
  readAheadSoon(): void {
    this.idle.schedule(async (signal) =>
      (await import('./asking/read-ahead.js')).readAhead(this, signal),
    );
  }

  async close(): Promise<void> {
    this.idle.cancel();
    if (!this.lentModels) await this.models.close();
    await this.connector.close();
    if (!this.#home) await this.recorder.close();
  }
}
