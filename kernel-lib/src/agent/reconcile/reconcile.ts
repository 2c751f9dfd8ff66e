import type { Comparison } from './comparison.js';
import { droppedAggregates } from './dropped-aggregates.js';
import { droppedGroupings } from './dropped-groupings.js';
import { droppedLogic } from './dropped-logic.js';
import { droppedDefinitions, droppedNames } from './dropped-names.js';
import { droppedNumbers } from './dropped-numbers.js';
import { droppedPeriods } from './dropped-periods.js';
import { droppedQualifiers } from './dropped-qualifiers.js';
import { droppedRankings } from './dropped-rankings.js';
import { droppedValues } from './dropped-values.js';
import { dropped, onceEach, type Mismatch } from './facts.js';
import { inventedLiterals } from './invented-literals.js';
import { inventedOperations } from './invented-operations.js';
import { isForeign } from './language.js';

type Check = (both: Comparison) => Iterable<Mismatch>;

const IN_ENGLISH: readonly Check[] = [
  droppedValues,
  droppedNumbers,
  droppedPeriods,
  droppedLogic,
  droppedAggregates,
  droppedGroupings,
  droppedRankings,
  droppedNames,
  droppedDefinitions,
  droppedQualifiers,
  inventedLiterals,
  inventedOperations,
];

/** The rest of such a question is left to a second attempt. */
const IN_ANY_LANGUAGE: readonly Check[] = [
  droppedValues,
  droppedNumbers,
  droppedDefinitions,
  () => [
    dropped(
      'The question does not read as English, so only its values and numbers were checked against the query.',
      false,
    ),
  ],
];

/** Holds a query against its question in both directions: nothing dropped, nothing invented. */
export function reconcile(both: Comparison): Mismatch[] {
  if (both.facts.tables.length === 0)
    return [{ kind: 'no-table', text: 'The query reads no table.', firm: true }];
  const checks = isForeign(both) ? IN_ANY_LANGUAGE : IN_ENGLISH;
  const found = checks.flatMap((check) => [...check(both)]);
  return onceEach(found);
}
