import { join } from 'node:path';
import type { AskOptions } from '../../agent/index.js';
import { cacheFolder } from '../../egress/index.js';
import type { SetDatabase } from '../../evals/index.js';
import { copyParquet } from '../../ingest/index.js';
import type { Answer, RunOptions } from '../../protocol/index.js';
import type { Connection } from '../data/connection.js';
import { Lazy } from '../lazy.js';
import type { ModelChoice } from '../model-choice.js';
import type { OperationRun } from '../operation.js';
import { loadProject, type Project } from '../project.js';
import type { Session, SessionOptions } from '../session.js';
import { Workspace } from '../workspace.js';
import { withDeclaredSchema } from './declared-schema.js';
import type { Suite } from './suite.js';

/** A session apart from the user's own: their conversation stays as it is, and it has no pins. */
export interface Bench {
  readonly workspace: Workspace;
  readonly run: (
    name: 'ask' | 'sql' | 'metrics',
    input: object,
    run?: AskOptions,
  ) => Promise<Answer>;
}

class BenchWorkspace extends Workspace {
  readonly #declared = new Lazy<Connection>();

  constructor(
    options: SessionOptions,
    override readonly models: ModelChoice,
    private readonly own: Project,
    private readonly database?: SetDatabase,
  ) {
    super(options);
  }

  override project(): Promise<Project> {
    return Promise.resolve(this.own);
  }

  override async connection(run?: RunOptions): Promise<Connection> {
    const [connection, { database }] = [await super.connection(run), this];
    return database
      ? this.#declared.get(() => withDeclaredSchema(connection, database))
      : connection;
  }
}

interface Place {
  readonly database?: string;
  readonly today: string;
  readonly as?: string;
}

/** Opens a bench for each user and day, and keeps those of one database at a time. */
export class Benches {
  readonly #open = new Map<string, Bench & { readonly session: Session }>();
  #database: string | undefined;

  constructor(
    private readonly home: Workspace,
    private readonly suite: Suite,
    private readonly models: ModelChoice,
    private readonly run: OperationRun,
  ) {}

  async at(place: Place): Promise<Bench> {
    if (place.database !== this.#database) await this.close();
    this.#database = place.database;
    const key = JSON.stringify([place.today, place.as]);
    const bench = this.#open.get(key) ?? (await this.#make(place));
    this.#open.set(key, bench);
    // Data that cannot be opened ends the run, and is not scored as a hundred declines.
    await bench.workspace.connectionWithData({ signal: this.run.signal });
    return bench;
  }

  async close(): Promise<void> {
    for (const { session } of this.#open.values()) await session.close();
    this.#open.clear();
  }

  async #make({ database: name = '', today, as }: Place) {
    const { home, suite, run } = this;
    const { cwd, env, rowCap, timeoutSeconds } = { ...home.options, cwd: home.cwd, env: home.env };
    const database = suite.databases.get(name);
    const db = database ? [await databaseFile(database, env)] : suite.sources;
    const options = { cwd, env, rowCap, timeoutSeconds, db, today, as };
    const project = database ? await loadProject(undefined) : suite.project;
    const workspace = new BenchWorkspace(options, this.models, project, database);
    const session = run.sessionOn?.(workspace);
    if (!session) throw new Error('The operation was run without a session');
    const perform: Bench['run'] = async (operation, input, given) => {
      const answer = await session.run(operation, input, { signal: run.signal, ...given });
      for (const payload of answer.sent) run.receipt.record(payload);
      run.signal?.throwIfAborted();
      return answer;
    };
    return { workspace, session, run: perform };
  }
}

function databaseFile({ folder, tables }: SetDatabase, env: NodeJS.ProcessEnv): Promise<string> {
  const files = tables.map(({ name, schema = 'main' }) => ({
    name,
    schema,
    file: join(folder, `${name}.parquet`),
  }));
  return copyParquet(files, join(cacheFolder(env), 'evals'));
}
