import { LRUCache } from 'lru-cache';
import type { RoleRules } from '../../agent/index.js';
import { typedText, type Grounding, type Span, type ValueSource } from '../../grounding/index.js';
import type { RoleCatalog } from '../../guard/index.js';
import { policyError, type Principal } from '../../identity/index.js';
import type { RunOptions } from '../../protocol/index.js';
import { cubeTable, findCube, membersOf } from '../../semantic/index.js';
import type { Dimension, PlanLimits, SemanticModel } from '../../semantic/index.js';
import type { Connection } from '../data/connection.js';
import { Subject, type Known, type ModelLens } from '../asking/subject.js';
import type { Access } from './access.js';
import { checkPlan } from './check-plan.js';
import { grantedModel, isGranted, memberGaps } from './granted-model.js';
import { describeFilter } from './mark-answer.js';
import { notPermitted } from './may-run.js';
import { readableModel } from './readable-model.js';
import { withVisibleAliases } from './visible-aliases.js';
import { withheldFinder } from './withheld-names.js';

/** Each has a value index of its own. */
const MOST_VIEWS = 100;

/** For each stored connection, what is known of it under each view key. */
export type CommonViews = WeakMap<Connection, LRUCache<string, Subject>>;

/** What a role's model leaves out. */
export interface Omitted {
  readonly withheld: ReadonlySet<string>;
  readonly masked: ReadonlySet<string>;
  find(grounding: Grounding): Span | undefined;
}

/** What is learnt of the data once, for everybody with the principal's view of it. */
export function commonSubject(connection: Connection, principal: Principal): Subject {
  return new Subject(connection, principal.isLimited ? roleLens(principal) : undefined);
}

function roleLens(principal: Principal): ModelLens {
  const { grants } = principal;
  return {
    readable: (defined, catalog) => readableModel(defined, catalog).model,
    async granted(defined: SemanticModel, source: ValueSource) {
      const catalog: RoleCatalog = source.catalog;
      const [gap] = memberGaps(grants, [source.model, defined]);
      if (gap) throw policyError(gap.place, gap.cause, 'Correct it, and run `askbook validate`.');
      // Again, for the part of the model that was inferred.
      const { model: readable, masked } = readableModel(source.model, catalog);
      const granted = grantedModel(readable, grants);
      const isLimited = ({ cube, path, column }: Dimension) => {
        const own = findCube(granted, cube);
        const table = own && column && cubeTable(own, catalog);
        const tests = table
          ? catalog.view?.limitsOf(table).tests.length
          : describeFilter(principal);
        return Boolean(tests) || masked.has(path);
      };
      const { model, removed } = await withVisibleAliases({ ...source, model: granted }, isLimited);

      const inferred = source.model.cubes.filter(({ name }) => !findCube(defined, name));
      const whole = { cubes: [...defined.cubes, ...inferred] };
      const allowed = readable.cubes.flatMap(membersOf).filter((it) => isGranted(it, grants));
      const names = new Set(allowed.flatMap(({ path, cube }) => [path, cube]));
      const all = whole.cubes.flatMap((cube) => [
        cube.name,
        ...membersOf(cube).map((it) => it.path),
      ]);
      const withheld = new Set(all.filter((name) => !names.has(name)));
      const aliases = whole.cubes
        .flatMap(({ dimensions }) => dimensions)
        .flatMap(({ path, aliases }) =>
          withheld.has(path) ? Object.entries(aliases).flat(2) : [],
        );
      const words = [...removed, ...aliases];
      const find = withheldFinder({ whole, visible: model, catalog, words });
      return { model, omitted: { withheld, masked, find } };
    },
  };
}

/** One user's conversation, over what is known to all who share their view. */
export class RoleSubject extends Subject {
  constructor(
    connection: Connection,
    private readonly access: Access,
    private readonly views: CommonViews,
    private readonly today: () => string,
  ) {
    super(connection);
  }

  override async knowledge(run: RunOptions = {}): Promise<Known> {
    const { omitted, ...known } = await this.#common().knowledge(run);
    const { access, connection } = this;
    const { principal } = access;
    const { aggregates } = principal.grants;
    const rules = { principal, calendar: connection.project.calendar, today: this.today() };
    const limits: PlanLimits = {
      check(query, model) {
        if (omitted) checkPlan(query, { ...rules, ...omitted, model });
      },
      smallestGroup:
        aggregates && aggregates.smallestGroup > 1
          ? { size: aggregates.smallestGroup, counting: aggregates.counting?.name }
          : undefined,
      vouch: (sql) => access.vouch(sql),
    };
    const role: RoleRules = {
      needsApproval: principal.needsApproval,
      isAggregateOnly: aggregates !== undefined,
      filter: describeFilter(principal),
      may: (operation, group) => principal.may(operation, group),
      refusal: (what, remedy) => notPermitted(principal, what, remedy).problem,
      withheld(grounding) {
        const span = omitted?.find(grounding);
        const remedy = `${role.filter ? `It sees ${role.filter}. ` : ''}Ask “what can I ask?” for what is.`;
        return span && role.refusal(`“${typedText(grounding, span)}”`, remedy);
      },
    };
    return { ...known, catalog: await connection.catalog(), limits, role };
  }

  #common(): Subject {
    const { access, connection } = this;
    const { principal } = access;
    const stored = access.storedOf(connection);
    const views = this.views.get(stored) ?? new LRUCache<string, Subject>({ max: MOST_VIEWS });
    this.views.set(stored, views);
    const common =
      views.get(principal.viewKey) ?? commonSubject(access.commonView(connection), principal);
    views.set(principal.viewKey, common);
    return common;
  }
}
