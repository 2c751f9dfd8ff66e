import type { Aggregate, Dimension, Operator } from '../../semantic/index.js';
import { plainColumn, type Clause, type Condition } from './clause.js';
import { condition } from './negation.js';
import { either, many, optional, read, sequence, word, type Parser } from './parser.js';
import { articles, cube, glue, numeric, saying } from './terms.js';

/** What a column is held against: its average or extreme, over all rows or some. */
export interface Benchmark {
  /** Absent for one named row, as in "older than Nancy". */
  readonly aggregate?: Aggregate;
  readonly percentile?: number;
  readonly isAll?: boolean;
  readonly column?: Dimension;
  readonly owner?: string;
  readonly among: readonly Condition[];
}

const conditionsIn = (clauses: readonly (Clause | undefined)[]) =>
  clauses.flatMap((clause) => (clause?.kind === 'condition' ? [clause.condition] : []));

/** "The average age of all members", "the highest price in the Garden category", "Nancy". */
export function benchmark(narrowing: Parser<Clause>): Parser<Benchmark> {
  const of = saying(/^(of|across|among|for|in|from)$/, 'link');
  const rows = sequence(of, articles, many(narrowing), cube);
  const where = sequence(of, articles, narrowing);
  return either<Benchmark>(
    read(
      sequence(articles, word('aggregate'), optional(numeric), optional(rows), optional(where)),
      ([lead, { aggregate, percentile }, column, things, place]) =>
        aggregate === 'sum' || (place && !things && !column)
          ? undefined
          : {
              ...{ aggregate, percentile, column, owner: things?.[3].name },
              isAll: things !== undefined || lead.some(({ said }) => said === 'overall'),
              among: conditionsIn([...(things?.[2] ?? []), place?.[2]]),
            },
    ),
    read(
      sequence(optional(sequence(saying(/^that$/, 'link'), of)), articles, narrowing),
      ([, , clause]) => ({ among: conditionsIn([clause]) }),
    ),
  );
}

export function against(column: Dimension, operator: Operator, mark: Benchmark) {
  const { percentile, among, isAll } = mark;
  if (!/^[gl]te?$/.test(operator) || (mark.column ?? column) !== column) return undefined;
  if ((mark.owner ?? column.cube) !== column.cube) return undefined;
  // The extreme of one row is that row's own value.
  const aggregate = mark.aggregate ?? (operator.startsWith('g') ? 'max' : 'min');
  const isName = ({ target, filter }: Condition) =>
    filter.operator === 'in' &&
    filter.values.length === 1 &&
    /name$|^title$/i.test(target.name) &&
    target.kind === 'dimension' &&
    target.cube === column.cube;
  if (!mark.aggregate && !(among.length === 1 && among.every(isName))) return undefined;
  const query = {
    measures: [{ member: column.path, aggregate, ...(percentile !== undefined && { percentile }) }],
    dimensions: [],
    ...(among.length > 0 && { filters: among.map(({ filter }) => filter) }),
  };
  const operand = plainColumn(column);
  return condition(operand, operator, [], {
    filter: { ...operand.quantity, operator, values: [], query },
    inner: { conditions: among.map((it) => ({ ...it, namesOneRow: !mark.aggregate })) },
    assumesAll: !isAll && among.length === 0,
  });
}

/** "A price above the average", "above average price", "a higher price than average". */
export function benchmarks(narrowing: Parser<Clause>): Parser<Clause> {
  const mark = benchmark(narrowing);
  return either(
    read(sequence(numeric, glue, word('compare'), mark), ([column, , { operator }, found]) =>
      against(column, operator, found),
    ),
    read(
      sequence(word('compare'), numeric, word('than'), mark),
      ([{ operator }, column, , found]) => against(column, operator, found),
    ),
    read(sequence(word('compare'), mark), ([{ operator }, found]) =>
      found.column ? against(found.column, operator, found) : undefined,
    ),
  );
}
