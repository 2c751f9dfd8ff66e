import { worded, type BindFault, type Cleared } from '../../egress/index.js';
import type { Attempt } from '../inquiry.js';
import type { Mismatch } from '../reconcile/facts.js';

export const BIND_ERRORS: Readonly<Record<BindFault, Cleared>> = {
  'unknown-placeholder': worded`The query uses a placeholder that was not given.`,
  'misplaced-placeholder': worded`A placeholder cannot stand there. Compare it with = or IN, or put it in one plain LIKE pattern.`,
};

/** An error's text can quote rows, so it only chooses one of these. */
const ERRORS: readonly (readonly [RegExp, Cleared])[] = [
  [
    /could not convert|conversion|invalid input|out of range|overflow/i,
    worded`A value cannot be converted to the type that the query needs.`,
  ],
  [/ambiguous/i, worded`A column's name is ambiguous. Qualify it.`],
  [
    /group by|aggregate/i,
    worded`A column is neither grouped nor aggregated, or an aggregate is misplaced.`,
  ],
  [
    /function|operator|cannot compare/i,
    worded`A function or operator does not exist for these types, or is not allowed.`,
  ],
  [/column/i, worded`The query names a column that its table does not have.`],
  [/table|relation/i, worded`The query names a table that does not exist.`],
  [/syntax|parser/i, worded`The query has a syntax error.`],
  [/division by zero/i, worded`The query divides by zero.`],
];

const REFUSALS: Readonly<Record<string, Cleared>> = {
  'not-read-only': worded`Only a single SELECT is allowed.`,
  'outside-scope': worded`The query filters on a value outside the project's scope.`,
};

const MISMATCHES: Readonly<Record<Mismatch['kind'], Cleared>> = {
  dropped: worded`The query leaves out something that the question asks for: a value, number, date, negation, aggregate, grouping, ranking or definition.`,
  invented: worded`The query has a filter, literal, limit or measure that the question does not ask for.`,
  join: worded`A join is needless, is off its keys, or counts rows twice.`,
  'absent-value': worded`The query tests for a text that it was not given. Use the placeholders.`,
  'no-table': worded`The query reads no table.`,
  empty: worded`A join or subquery may tie its tables wrongly.`,
};

/** What a cloud model is told of a failed attempt: its kind, in fixed words. */
export function errorKinds({ error, refusal, mismatches }: Attempt): Cleared[] {
  if (error === undefined) return [...new Set(mismatches.map(({ kind }) => MISMATCHES[kind]))];
  const [firstLine = ''] = error.split('\n');
  return [
    Object.values(BIND_ERRORS).find(({ text }) => text === error) ??
      REFUSALS[refusal?.code ?? ''] ??
      ERRORS.find(([pattern]) => pattern.test(firstLine))?.[1] ??
      worded`The database could not run the query.`,
  ];
}
