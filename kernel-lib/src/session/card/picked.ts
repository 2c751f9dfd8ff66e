import type { AgentContext } from '../../agent/index.js';
import type { Answer } from '../../protocol/index.js';
import type { CompiledColumn, MetricQuery, SemanticModel } from '../../semantic/index.js';
import type { MarkInput } from '../operations/card.js';
import { findMark, rowsQuery } from './find-mark.js';
import { lostMark } from './mark.js';
import { narrow, type Choice } from './narrow-plan.js';

/** A compiled answer, and the mark of its chart that was picked. */
export interface Picked {
  readonly query: MetricQuery;
  readonly columns: readonly CompiledColumn[];
  readonly mark: MarkInput;
  readonly context: AgentContext;
  readonly compiles: (query: MetricQuery, model?: SemanticModel) => boolean;
  readonly answer: (
    query: MetricQuery,
    notices: string[],
    model?: SemanticModel,
  ) => Promise<Answer>;
}

export function choicesOf({ query, columns }: Picked, mark: MarkInput): Choice[] {
  const groupingOf = (name: string) => {
    const column = columns.find((one) => one.name === name && one.role === 'key');
    const found = query.dimensions.find(
      ({ member, grain }) => member === column?.member && grain === column.grain,
    );
    if (found) return found;
    throw lostMark(mark);
  };
  const { keys, except } = mark;
  return [
    ...keys.map(({ column, cell }) => ({ grouping: groupingOf(column), cell })),
    ...(except ? [{ grouping: groupingOf(except.column), except: except.cells }] : []),
  ];
}

/** The rows of the mark, as a query with the same measures. */
export async function behind(picked: Picked) {
  const { query, mark, context } = picked;
  const choices = choicesOf(picked, mark);
  const { keys, notices } = await findMark(query, choices, mark, context);
  return { keys, notices, query: narrow(rowsQuery(query, context), [...choices, ...keys]) };
}

/** A share or a running total would change its meaning with the rows; a comparison does not. */
export function withComparison({ query, compiles }: Picked, plan: MetricQuery): MetricQuery {
  const isWeekly = ({ dimensions }: MetricQuery) =>
    dimensions.some(({ grain }) => grain === 'week');
  const calculations = query.calculations?.filter(
    // A year before a week is 52 weeks, and before anything else, a calendar year.
    (one) =>
      one.kind === 'previous' && (one.offset !== 'year' || isWeekly(query) === isWeekly(plan)),
  );
  return compiles({ ...plan, calculations })
    ? { ...plan, calculations }
    : { ...plan, calculations: [] };
}
