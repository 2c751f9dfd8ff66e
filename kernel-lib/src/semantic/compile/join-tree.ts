import { AskbookError, sqlTableName } from '../../protocol/index.js';
import { joinPath, type JoinStep } from '../join-path.js';
import { cubeTable } from '../lookup.js';
import { expand, type Expression } from '../sql/expression.js';
import { spell, tokenize } from '../sql/tokens.js';
import { requireCube } from './members.js';
import { refuse } from './refuse.js';
import type { Statement } from './select.js';

export function isToMany({ relationship }: JoinStep): boolean {
  return relationship === 'one_to_many';
}

/** The joins that lead from one cube to the others that a query reads, each reached in one way. */
export class JoinTree {
  readonly #stepTo = new Map<string, JoinStep>();

  constructor(
    readonly root: string,
    private readonly statement: Statement,
  ) {}

  /** Joins what the expression reads, and returns the steps from the root to each such cube. */
  reach(expression: Expression): JoinStep[][] {
    const hops = [[this.root, expression.cube] as const, ...expression.hops];
    for (const [from, to] of hops) this.#add(from, to);
    return hops.map(([, to]) => this.route(to));
  }

  route(cube: string): JoinStep[] {
    const step = this.#stepTo.get(cube);
    return step ? [...this.route(step.from), step] : [];
  }

  /** The cube, and those whose route passes it. */
  reachedThrough(cube: string): string[] {
    return [...this.#stepTo.keys()].filter((end) => this.route(end).some(({ to }) => to === cube));
  }

  #add(from: string, to: string): void {
    if (from === to) return;
    const path = joinPath(this.statement.model, from, to);
    if (!path) refuse(`No join leads from ${from} to ${to}.`, 'Declare one in the model.');
    if (path.ambiguous) ambiguous(from, to);
    for (const step of path.steps) {
      const known = [step.to, step.from].some((cube) => this.#stepTo.get(cube)?.join === step.join);
      if (known) continue;
      if (step.to === this.root || this.#stepTo.has(step.to)) ambiguous(this.root, step.to);
      this.#stepTo.set(step.to, step);
    }
  }
}

function ambiguous(from: string, to: string): never {
  return refuse(
    `There is more than one way to join ${from} to ${to}, and they may give different answers.`,
    `Give each role of ${to} a cube of its own, such as one that extends it.`,
  );
}

/** The cube as a FROM item. Without `aliased`, a table keeps just its own name. */
export function tableSql(name: string, statement: Statement, aliased = true): string {
  const cube = requireCube(statement.model, name);
  const alias = statement.name(name);
  statement.cubes.add(name);
  if ('select' in cube.from) {
    return `(${spell(tokenize(cube.from.select)).replace(/[\s;]+$/, '')}) AS ${alias}`;
  }
  const table = cubeTable(cube, statement.catalog);
  if (!table) {
    const cause = `The cube ${name} reads ${cube.from.table}, which this database does not have.`;
    throw new AskbookError('unknown-table', cause, 'Correct its sql_table, or connect elsewhere.');
  }
  const sql = sqlTableName(table, statement.catalog);
  return aliased && sql !== alias ? `${sql} AS ${alias}` : sql;
}

export function joinCondition({ join, declaredBy, from, to }: JoinStep, statement: Statement) {
  const { qualified, hops } = expand(join.sql, declaredBy, statement);
  if (hops.some(([, cube]) => cube !== from && cube !== to)) {
    refuse(`The join of ${from} and ${to} reads a third cube.`, 'Use columns of those two only.');
  }
  return qualified;
}
