import { AskbookError, type Table } from '../../protocol/index.js';
import { compile, type CompileContext, type MetricQuery } from '../../semantic/index.js';
import type { Connection } from '../data/connection.js';

/** A definition, as a failure names it. */
interface Definition {
  readonly what: string;
  readonly location?: { readonly file: string; readonly line?: number };
}

/** Runs the queries of a validation, and collects what they show. */
export class Checker {
  readonly failures: (Definition & { readonly problem: string })[] = [];
  readonly notices: string[] = [];
  private readonly counts = new Map<string, Promise<number>>();

  constructor(
    readonly context: CompileContext,
    private readonly connection: Connection,
    private readonly signal?: AbortSignal,
  ) {}

  get scope() {
    return this.connection.policy.scope;
  }

  fail(definition: Definition, problem: string): void {
    this.failures.push({ ...definition, problem });
  }

  run(sql: string, rowCap?: number): Promise<Table> {
    return this.connection.query(sql, { signal: this.signal, rowCap });
  }

  count(sql: string): Promise<number> {
    const count = this.counts.get(sql) ?? this.run(sql).then(({ rows }) => Number(rows[0]?.[0]));
    this.counts.set(sql, count);
    return count;
  }

  async ask(query: Partial<MetricQuery>, rowCap?: number): Promise<Table> {
    const compiled = compile({ measures: [], dimensions: [], ...query }, this.context);
    if (compiled.compiled) return this.run(compiled.sql, rowCap);
    throw AskbookError.of(compiled.problem);
  }

  /** Checks the definitions together, and halves them to find the ones that fail. */
  async together<T extends Definition>(
    definitions: readonly T[],
    check: (some: readonly T[]) => Promise<unknown>,
  ): Promise<boolean> {
    if (definitions.length === 0) return true;
    try {
      await check(definitions);
      return true;
    } catch (error) {
      if (!(error instanceof AskbookError) || error.problem.code === 'connection-failed')
        throw error;
      // Each half would take as long again.
      if (definitions.length === 1 || error.problem.code === 'timeout') {
        for (const definition of definitions) this.fail(definition, error.message);
        return false;
      }
    }
    const half = Math.ceil(definitions.length / 2);
    const first = await this.together(definitions.slice(0, half), check);
    return (await this.together(definitions.slice(half), check)) && first;
  }

  alone(definition: Definition, check: () => Promise<unknown>): Promise<boolean> {
    return this.together([definition], check);
  }
}
