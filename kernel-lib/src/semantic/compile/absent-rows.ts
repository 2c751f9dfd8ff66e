import type { JoinStep } from '../join-path.js';
import { columnExpression, expand, type RowGuard } from '../sql/expression.js';
import { neverHolds, staysNull, type NullColumns } from '../sql/nulls.js';
import { conjunct, operand, tokenize } from '../sql/tokens.js';
import { joinCondition, tableSql, type JoinTree } from './join-tree.js';
import { primaryKey } from './members.js';
import { refuse } from './refuse.js';
import type { Statement } from './select.js';

/**
 * A left join that finds no row gives nulls for its columns, but not for a constant, a COALESCE or
 * an ELSE. This keeps such SQL from describing a row that is not there.
 */
export class AbsentRows implements RowGuard {
  constructor(
    private readonly tree: JoinTree,
    private readonly statement: Statement,
  ) {}

  value(cube: string, sql: string): string {
    const step = this.tree.route(cube).at(-1);
    if (!step || staysNull(tokenize(sql), this.#nullWithout(cube))) return sql;
    return `CASE WHEN ${this.#found(step)} THEN ${sql} END`;
  }

  test(cube: string, sql: string, nulls = this.#nullWithout(cube)): string {
    const step = this.tree.route(cube).at(-1);
    if (!step || neverHolds(tokenize(sql), nulls)) return sql;
    return `${this.#found(step)} AND ${conjunct(sql)}`;
  }

  /** The join's condition, such that a missing row has no partners. */
  on(step: JoinStep): string {
    return this.test(step.from, joinCondition(step, this.statement), this.#columnsOf([step.from]));
  }

  /** Left joins, so that a fact whose parent is missing still counts. */
  joinLines(steps: readonly JoinStep[]): string[] {
    return [...new Set(steps)].map(
      (step) => `LEFT JOIN ${tableSql(step.to, this.statement)} ON ${this.on(step)}`,
    );
  }

  #nullWithout(cube: string): NullColumns {
    return this.#columnsOf(this.tree.reachedThrough(cube));
  }

  #columnsOf(cubes: readonly string[]): NullColumns {
    return (table) => cubes.some((cube) => this.statement.name(cube) === table);
  }

  /** Tests a column without which the join cannot match, or else the primary key. */
  #found({ join, declaredBy, from, to }: JoinStep): string {
    const { statement } = this;
    const { qualified, reads } = expand(join.sql, declaredBy, statement);
    const condition = tokenize(qualified);
    const witness =
      reads
        .filter((read) => read.startsWith(`${to}.`))
        .map((read) => read.slice(to.length + 1))
        .map((name) => columnExpression(to, { name }, statement.catalog).qualified)
        .find((sql) => neverHolds(condition, (table, column) => `${table}.${column}` === sql)) ??
      primaryKey(to, statement)
        .map((key) => key.qualified)
        .find((sql) => staysNull(tokenize(sql), this.#columnsOf([to])));
    if (witness) return `${operand(witness)} IS NOT NULL`;
    return refuse(
      `This query must tell whether a row of ${from} has a match in ${to}, and their join does not show it.`,
      `Mark a column of ${to} that identifies a row with primary_key: true.`,
    );
  }
}
