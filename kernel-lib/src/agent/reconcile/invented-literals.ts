import { fold, foldedWords } from '../../grounding/index.js';
import type { Literal } from '../../protocol/index.js';
import { saysText, type Comparison } from './comparison.js';
import { spellingsOf } from './dropped-periods.js';
import { placeOf } from './dropped-rankings.js';
import { invented, isComputed, isId, type Mismatch, type Test } from './facts.js';
import { amountsConverted } from './units.js';
import { NO, TALLY_WORD, YES } from './wording.js';

/** Each value that the query tests for must trace to the question or a definition. */
export function* inventedLiterals(both: Comparison): Generator<Mismatch> {
  // Only a word that grounding could not place, or a unit, can have been turned into something else.
  const couldBeDerived = both.loose.length > 0 || both.says('unit');
  const isFullyExplained = both.unexplained.length === 0 && !both.says('unit');
  yield* valuesUsedTwice(both);
  for (const test of both.facts.tests) {
    for (const literal of test.literals) {
      if (isTraced(literal, test, both)) continue;
      const isSpare = isFullyExplained && !isOfNamedColumn(test, both);
      const value = literal.type === 'text' ? `'${literal.value}'` : literal.value;
      yield invented(
        `The query filters on ${value}, which the question does not mention.`,
        !couldBeDerived && !isOfNamedColumn(test, both),
        isSpare ? { kind: 'value', names: [literal.value] } : undefined,
      );
    }
  }
}

/** A value that is said once narrows one column, though several hold it. */
function* valuesUsedTwice(both: Comparison): Generator<Mismatch> {
  if (both.facts.calls.has('or') || both.facts.spansRows) return;
  for (const span of both.spans('value')) {
    const stored = both.at(span, 'value').flatMap((value) => value.stored);
    const holds = ({ literals }: Pick<Test, 'literals'>) =>
      literals.some(({ value }) => stored.includes(value));
    const isRepeated =
      both.spans('value').filter((it) => both.quote(it) === both.quote(span)).length > 1;
    const columns = new Set(both.facts.tests.filter(holds).map(({ columns }) => columns[0]?.name));
    if (columns.size > 1 && !isRepeated && !both.given.some(holds) && !both.says('and'))
      yield invented(`The query looks for ${both.quote(span)} in ${[...columns].join(' and ')}.`);
  }
}

function isTraced(literal: Literal, test: Test, both: Comparison): boolean {
  const { type, value } = literal;
  const isGiven = both.given.some(({ literals }) => literals.some((it) => it.value === value));
  if (
    type === 'null' ||
    isGiven ||
    both.isInProse(value) ||
    isSaidDate(value, both) ||
    isSaidNumber(value, both)
  )
    return true;
  if (type === 'text') return isSaidText(value, test, both) || isFlagWord(value, test, both);
  if (amountsConverted(test, both).length > 0) return true;
  return isFlag(literal, test, both) || (isComputed(test) && isImpliedNumber(Number(value), both));
}

const isOfNamedColumn = ({ columns }: Test, both: Comparison) =>
  columns.length > 0 && columns.every((column) => both.traces(column));

function isSaidDate(value: string, both: Comparison): boolean {
  const bare = value.replace(/%$/, '').replace(/^0(?=\d$)/, '');
  return both.said('period').some(({ range }) => spellingsOf(range).includes(bare.slice(0, 10)));
}

function isSaidNumber(value: string, { grounding }: Comparison): boolean {
  const numbers = grounding.mentions.flatMap((mention) =>
    mention.kind === 'number' ? [mention.value, Number(`${mention.value}e-2`)] : [],
  );
  return value.trim() !== '' && numbers.includes(Number(value));
}

function isSaidText(value: string, { operator }: Test, both: Comparison): boolean {
  const isStored = both.grounding.mentions.some(
    (mention) => mention.kind === 'value' && mention.stored.includes(value),
  );
  // "Asian" for 'Asia', "successful" for 'success', and "Gmail" for '%@gmail.com'.
  const isFormOf = (word: string) =>
    (value.length >= 4 && word.replace(/(n|ful)$/, '') === fold(value)) ||
    (operator.endsWith('like') && word.length >= 4 && foldedWords(value).includes(word));
  const isDerived = both.loose.some((at) => isFormOf(both.word(at)));
  return isStored || isDerived || saysText(both.grounding, value);
}

/** "Open" for `is_open = 'Y'`. One letter may as well be a grade, so the column must be named as a flag. */
function isFlagWord(value: string, test: Test, both: Comparison): boolean {
  const isNamedAsFlag = test.columns.every(({ name }) => /^(is|has)|(flag|yn)$/i.test(name));
  const agrees = (both.says('not') && NO.test(value)) || YES.test(value);
  return agrees && (isNamedAsFlag || value.length > 1) && isOfNamedColumn(test, both);
}

/** Flags, "any" and "none". */
function isFlag({ type, value }: Literal, test: Test, both: Comparison): boolean {
  const isTrivial = type === 'boolean' || value === '0' || value === '1';
  return isTrivial && isOfNamedColumn(test, both) && !test.columns.some(isId);
}

/** A count or a place that the wording calls for without giving its figure. */
function isImpliedNumber(value: number, both: Comparison): boolean {
  const isFirstOrNone = both.says('rank', 'not') || both.recency.length > 0;
  const implied = [
    ...(isFirstOrNone ? [0, 1] : []),
    ...(both.hasWord(TALLY_WORD) ? [1, 2] : []),
    // A guard against dividing by zero.
    ...(both.facts.calls.has('/') ? [0] : []),
    ...both.said('ordinal').map(({ from }) => placeOf(both.word(from))),
  ];
  return implied.includes(value);
}
