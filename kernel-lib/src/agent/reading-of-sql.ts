import { mentionsOf, type Grounding } from '../grounding/index.js';
import type { Answer, QueryOutline } from '../protocol/index.js';
import { capitalized, datesText } from '../semantic/index.js';
import { sqlFacts } from './reconcile/sql-facts.js';

/** How SQL that was not compiled reads its question, for someone who would rather not read the SQL. */
export function readingOfSql(outline: QueryOutline, grounding: Grounding): Answer['reading'] {
  const { aggregates, groups, tests, tables } = sqlFacts(outline);
  const names = (columns: readonly { name: string }[]) =>
    columns.map(({ name }) => name).join(', ');
  const lines = {
    Metric: aggregates.map(
      ({ name, columns, distinct }) =>
        `${name} of ${distinct ? 'distinct ' : ''}${names(columns) || 'rows'}`,
    ),
    From: tables,
    By: groups.map(({ name }) => name),
    Filter: tests.map(({ columns, operator, negated, literals, subject }) =>
      [
        subject?.kind === 'call' && columns.length > 0
          ? `${subject.aggregate ? subject.name : 'a value'} of ${names(columns)}`
          : names(columns) || 'count',
        negated ? 'not' : [],
        operator,
        literals.map(({ value }) => value).join(', '),
      ]
        .flat()
        .join(' '),
    ),
    Period: mentionsOf(grounding, 'period').map(({ range }) => capitalized(datesText(range))),
    Limit: outline.limit === undefined ? [] : [`First ${outline.limit}`],
  };
  return Object.entries(lines)
    .filter(([, parts]) => parts.length > 0)
    .map(([label, parts]) => ({ label, value: [...new Set(parts)].join('; ') }));
}
