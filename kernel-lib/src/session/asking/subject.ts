import type { Knowledge, Turn } from '../../agent/index.js';
import { Coverage, Grounder } from '../../grounding/index.js';
import type { UnavailableMetric, ValueSource } from '../../grounding/index.js';
import type { Catalog, RunOptions } from '../../protocol/index.js';
import { cubeTable, type SemanticModel } from '../../semantic/index.js';
import type { Omitted } from '../access/role-subject.js';
import type { Connection } from '../data/connection.js';
import { definitionsStamp, loadDefinitions } from './definitions.js';
import { DataCache } from './data-cache.js';
import { Lazy } from '../lazy.js';
import { VerifiedFile } from '../replay/verified-file.js';
import { loadTeam } from './specialists-file.js';

const REMEMBERED_TURNS = 20;

/** Narrows the model to what a role may see. */
export interface ModelLens {
  /** Before inference: the project's definitions that read only what the catalog shows. */
  readable(defined: SemanticModel, catalog: Catalog): SemanticModel;
  /** After it: those members of the source's model that the role is granted. */
  granted(
    defined: SemanticModel,
    source: ValueSource,
  ): Promise<{ model: SemanticModel; omitted: Omitted }>;
}

export interface Known extends Knowledge {
  readonly omitted?: Omitted | undefined;
  readonly notices: readonly string[];
  readonly unavailable: readonly UnavailableMetric[];
  /** True when the project that was found is about other tables. */
  readonly isOtherData: boolean;
}

/** What is known about one connection's data, and what has been asked about it. */
export class Subject {
  /** The whole conversation, which the sidebar follows up. */
  readonly turns: Turn[] = [];
  /** Without the sidebar's part. Cells follow up these, because a rerun has no sidebar. */
  readonly cellTurns: Turn[] = [];
  /** The whole question that came after a turn and got no answer, until a follow-up is told so. */
  readonly unansweredAfter = new WeakMap<Turn, { question: string; inSidebar: boolean }>();
  readonly verified: VerifiedFile | undefined;
  /** The last question's answer, if it had one. `isAsked` is false for a query by name. */
  lastAnswer: { turn: Turn; isAsked: boolean; standsAlone: boolean } | undefined;
  /** True while every question may be expected to have a pin. */
  isReplaying: boolean | undefined;
  readonly #known = new Lazy<Known>();
  #stamp = '';

  constructor(
    readonly connection: Connection,
    private readonly lens?: ModelLens,
  ) {
    const { folder } = connection.project;
    this.verified = folder === undefined ? undefined : new VerifiedFile(folder);
  }

  /** Read again when a definition's file or the stored tables have changed. */
  async knowledge(run: RunOptions = {}): Promise<Known> {
    const catalog = await this.connection.catalog();
    const stored = catalog.tables.filter(({ kind }) => kind !== 'result');
    const shape = stored.map(({ schema, name, columns }) => [
      schema,
      name,
      columns.map((column) => column.name + column.nativeType),
    ]);
    const { files, project } = this.connection;
    const stamp = JSON.stringify([shape, files.revision, definitionsStamp(project.folder)]);
    if (stamp !== this.#stamp) void this.#known.replace();
    this.#stamp = stamp;
    run.onEvent?.({ kind: 'step', label: 'Reading the data model' });
    // No one caller's signal may stop what others wait for too; inference has its own time limit.
    const known = await untilAborted(
      this.#known.get(() => this.#learn(catalog)),
      run.signal,
    );
    return { ...known, catalog };
  }

  /** `replaces` is the turn that this one repeats. */
  remember(turn: Turn, how: { isAsked: boolean; inSidebar?: boolean; replaces?: Turn }): void {
    const { isAsked, inSidebar, replaces } = how;
    this.lastAnswer = { turn, isAsked, standsAlone: isAsked && turn.thread.length === 1 };
    for (const turns of inSidebar ? [this.turns] : [this.turns, this.cellTurns]) {
      if (turns.at(-1) === replaces) turns.pop();
      turns.push(turn);
      turns.splice(0, turns.length - REMEMBERED_TURNS);
    }
  }

  async #learn(catalog: Catalog): Promise<Known> {
    const { connection } = this;
    const { folder, calendar, scope } = connection.project;
    const defined = await loadDefinitions(folder);
    const notices: string[] = [];
    const hasTable = (cube: SemanticModel['cubes'][number]) =>
      'select' in cube.from || cubeTable(cube, catalog) !== undefined;
    const readable = this.lens?.readable(defined.model, catalog) ?? defined.model;
    const cubes = readable.cubes.filter(hasTable);
    const missing = readable.cubes.filter((cube) => !hasTable(cube)).map(({ name }) => name);
    if (missing.length > 0)
      notices.push(
        `This data has no table for the project's ${missing.join(', ')}, so those definitions are not in use.`,
      );

    const modelled = new Set(cubes.map((cube) => cubeTable(cube, catalog)));
    const taken = new Set(defined.model.cubes.map(({ name }) => name.toLowerCase()));
    const unmodelled = catalog.tables.filter(
      (table) =>
        table.kind !== 'result' && !modelled.has(table) && !taken.has(table.name.toLowerCase()),
    );
    const cache = new DataCache(await connection.dataStamp());
    const infer = (local: boolean) =>
      cache.inferModel({
        catalog,
        tables: unmodelled.filter((table) => (table.local ?? false) === local),
        query: (sql, signal) => connection.query(sql, { signal, rowCap: 10_000 }),
        notify: (notice) => notices.push(notice),
      });
    // Apart, because looking for a join would try a local table's values on the server.
    const inferred = [await infer(false), ...(catalog.local ? [await infer(true)] : [])];
    const whole = { cubes: [...cubes, ...inferred.flatMap((each) => each.cubes)] };
    const data = { catalog, calendar, cache, query: connection.query.bind(connection) };
    const granted = await this.lens?.granted(defined.model, { ...data, model: whole });
    const model = granted?.model ?? whole;
    const source = { ...data, model };
    const isOtherData = cubes.length === 0 && missing.length > 0;
    const unavailable = isOtherData ? [] : defined.unavailable;
    const coverage = new Coverage(source);
    return {
      catalog,
      model,
      scope,
      notices,
      unavailable,
      isOtherData,
      omitted: granted?.omitted,
      grounder: new Grounder(source, unavailable),
      team: isOtherData ? undefined : await loadTeam(folder, defined.model),
      coverage: (time, signal) => coverage.of(time, signal),
    };
  }
}

function untilAborted<Value>(work: Promise<Value>, signal?: AbortSignal): Promise<Value> {
  return new Promise((resolve, reject) => {
    const stop = () => reject(signal?.reason as Error);
    if (signal?.aborted) stop();
    signal?.addEventListener('abort', stop, { once: true });
    void work.then(resolve, reject).finally(() => signal?.removeEventListener('abort', stop));
  });
}
