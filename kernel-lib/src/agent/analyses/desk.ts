import type { GuardedQuery } from '../../guard/index.js';
import {
  formatCount,
  problemAnswer,
  withMeanings,
  type AnswerStep,
  type Table,
} from '../../protocol/index.js';
import { compile, type CompiledQuery, type MetricQuery } from '../../semantic/index.js';
import type { Inquiry } from '../inquiry.js';
import type { Desk, QueryOptions } from './analysis.js';
import { decline, Declined } from './declined.js';

const MOST_WORKING_ROWS = 100_000;
const ROWS_PER_STEP = 20;

interface Worked {
  readonly query: GuardedQuery;
  readonly step: AnswerStep;
  readonly isMain: boolean;
}

/** Runs an analysis's queries, and keeps them in the order in which they were asked for. */
export class QueryDesk implements Desk {
  readonly #worked: (Worked | undefined)[] = [];

  constructor(private readonly inquiry: Pick<Inquiry, 'context' | 'notice' | 'step'>) {}

  get context() {
    return this.inquiry.context;
  }

  get worked(): Worked[] {
    return this.#worked.filter((each) => each !== undefined);
  }

  notice(text: string): void {
    this.inquiry.notice(text);
  }

  compile(plan: MetricQuery, model = this.context.knowledge.model): CompiledQuery {
    const { knowledge, clock } = this.context;
    const compilation = compile(plan, { ...knowledge, model, calendar: clock.calendar });
    if (!compilation.compiled) throw new Declined(problemAnswer(compilation.problem));
    return compilation;
  }

  async query(
    label: string,
    asked: MetricQuery | string,
    { mayBeCut = false, isMain = false, ...options }: QueryOptions = {},
  ): Promise<Table> {
    const { database, signal } = this.context;
    const place = this.#worked.push(undefined) - 1;
    const { sql, columns } =
      typeof asked === 'string' ? { sql: asked, columns: [] } : this.compile(asked, options.model);
    const rowCap = options.rowCap ?? (mayBeCut ? this.context.rowCap : MOST_WORKING_ROWS);
    this.inquiry.step(label);
    const admission = await database.admit(sql, { rowCap });
    if (!admission.admitted) throw new Declined(problemAnswer(admission.problem));
    const { query } = admission;
    const table = withMeanings(await database.warehouse.run(query, signal), columns);
    if (table.truncated && !mayBeCut) {
      const cause = `“${label}” has more than ${formatCount(query.rowCap)} rows, and figures from a part of them would be wrong.`;
      const remedy = 'Narrow the question, or use fewer groups or longer periods.';
      decline('partial-result', cause, remedy);
    }
    const shown = { rows: table.rows.slice(0, ROWS_PER_STEP), rowCount: table.rows.length };
    const step = { ...table, ...shown, label, sql: query.displaySql };
    this.#worked[place] = { query, step, isMain };
    return table;
  }
}
