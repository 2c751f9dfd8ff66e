import { createGuard, type Guard } from '../../guard/index.js';
import type { RunOptions } from '../../protocol/index.js';
import { Lazy } from '../lazy.js';
import { loadProject, projectSources, type Project } from '../project.js';
import type { Workspace } from '../workspace.js';
import { connect } from './connect.js';
import type { Connection } from './connection.js';
import type { SourceOptions } from './find-sources.js';
import { rowJudge } from './row-judge.js';
import { SpareConnection } from './spare-connection.js';

/** Opens, replaces and closes a workspace's one connection. */
export class Connector {
  readonly #guard: Guard;
  readonly #connection = new Lazy<Connection>();
  readonly #spare = new SpareConnection();

  /** With a `home`, the connection is that one's, narrowed to the workspace's user. */
  constructor(
    private readonly workspace: Workspace,
    private readonly home?: Connector,
  ) {
    this.#guard = home ? home.#guard : createGuard();
  }

  get(run: RunOptions = {}): Promise<Connection> {
    return this.#connection.get(() => this.#open(this.workspace.options.db ?? [], undefined, run));
  }

  peek(): Promise<Connection | undefined> {
    return this.#connection.peek();
  }

  /** The old connection stays if the new one cannot be opened. */
  async replace(sources: readonly string[], project: string | undefined, run: RunOptions) {
    const connection = await this.#open(sources, project, run);
    const earlier = await this.peek();
    if (earlier) await connection.adoptResults(earlier);
    await (await this.#connection.replace(connection))?.warehouse.close();
    return connection;
  }

  sourceOptions(project: Project, { signal, onEvent }: RunOptions): SourceOptions {
    const { cwd, env, models } = this.workspace;
    const openJudge = async () => rowJudge((await models.current(project, signal)).model, signal);
    return { signal, onEvent, cwd, env, timeZone: project.calendar.timeZone, openJudge };
  }

  /** For a session that has a moment before its first operation. */
  warmUp(): void {
    this.#spare.open(async () => {
      const project = await loadProject(undefined);
      const rules = { limits: this.workspace.limits(), guard: this.#guard };
      return connect(project, [], this.sourceOptions(project, {}), rules);
    });
  }

  async close(): Promise<void> {
    await this.#spare.close();
    await (await this.#connection.replace())?.warehouse.close();
    if (!this.home) await this.#guard.close();
  }

  async #open(
    given: readonly string[],
    named: string | undefined,
    run: RunOptions,
  ): Promise<Connection> {
    const { workspace } = this;
    const access = await workspace.access();
    // Without the caller's signal: others wait for the same connection.
    if (this.home && access) return access.confine(await this.home.get());
    const limits = workspace.limits();
    const project = await workspace.project(named);
    const sources =
      given.length > 0
        ? given
        : await projectSources(project, workspace.today(project), run.signal);
    const servesRoles = access !== undefined || workspace.options.isHost;
    const spare = await this.#spare.take(!servesRoles && !project.folder && sources.length === 0);
    if (spare) return spare;
    const stored = await connect(project, sources, this.sourceOptions(project, run), {
      ...{ limits, servesRoles, guard: this.#guard },
      // A project that merely lies above the working folder may be about other data.
      mustFitScope: given.length === 0 || (named ?? workspace.options.project) !== undefined,
    });
    if (!access) return stored;
    return access.confine(stored).catch(async (error: unknown) => {
      await stored.warehouse.close();
      throw error;
    });
  }
}
