import type { Grounding, Span } from '../../grounding/index.js';
import type { SemanticModel } from '../../semantic/index.js';
import { alternatives } from './alternatives.js';
import { amountInUnit } from './amount-in-unit.js';
import type { Change, Clause, Placed } from './clause.js';
import { twoComparisons } from './comparisons.js';
import { modifier, restriction, valueFirst } from './conditions.js';
import { columnsOf } from './draft.js';
import { implied } from './implied-columns.js';
import { latticeOf } from './lattice.js';
import { isVerb } from './negation.js';
import {
  bothWays,
  countedThings,
  countedValues,
  fullName,
  groups,
  kindAsNoun,
  noun,
} from './nouns.js';
import { either, extend, many, memoised, optional, read, sequence, word } from './parser.js';
import type { Parse } from './parser.js';
import { denial, filled, related } from './presence.js';
import { figures } from './quantities.js';
import { quotients } from './quotients.js';
import {
  commonest,
  commonestAfter,
  judgement,
  nthRank,
  rank,
  rankAfter,
  sort,
} from './rankings.js';
import { glue, measure, measureOperand, saying } from './terms.js';

const LONGEST_QUESTION = 40;

const littleWords = many(word('link', 'aside', 'filler', 'and'));

const change = either<Change>(
  read(word('share', 'running'), ({ kind }) => ({ kind })),
  read(word('previous'), ({ offset }) => ({ kind: 'previous', offset })),
  read(sequence(word('number'), word('grain'), word('rolling')), ([{ value }, { grain }]) => ({
    kind: 'rolling',
    periods: value,
    grain,
  })),
  read(sequence(word('rolling'), word('number'), word('grain')), ([, { value }, { grain }]) => ({
    kind: 'rolling',
    periods: value,
    grain,
  })),
);

const clause = either<Clause>(
  noun,
  bothWays,
  filled,
  denial,
  rank,
  nthRank,
  rankAfter,
  read(sequence(saying(/^in$/, 'link'), word('unit')), ([, unit]) => ({ kind: 'unit', unit })),
  read(word('portion'), ({ said }) => ({ kind: 'portion', isPercent: /percent|%/.test(said) })),
  judgement,
  sort,
  read(change, (found) => ({ kind: 'change', change: found })),
  read(sequence(word('versus'), glue, word('period')), ([, , { range }]) => ({
    kind: 'against',
    range,
  })),
  read(measure, (found) => ({ kind: 'quantity', operand: measureOperand(found) })),
  read(word('every'), ({ grain, said }) => ({ kind: 'group', group: { grain }, word: said })),
);

const quantities = read(figures(modifier), ({ operands, modifiers }) => [
  ...operands.map((operand): Clause => ({ kind: 'quantity', operand })),
  ...modifiers,
]);

/**
 * A question is a run of clauses with little words between them. Every word must be read:
 * what the grammar has no place for leaves the question with no parse at all.
 */
export function parseQuestion(
  grounding: Grounding,
  model: SemanticModel,
  { from, to: length }: Span = { from: 0, to: grounding.words.length },
): Parse<Placed[]>[] {
  if (grounding.words.length > LONGEST_QUESTION) return [];
  const lattice = latticeOf(grounding).slice(0, length);
  const cubes = lattice
    .flat()
    .flatMap((it) => (it.kind === 'member' && it.target.kind === 'cube' ? [it.target] : []));
  // A player's height may be kept with the person.
  const named = [...new Set(cubes)].map((it) => ({ dimensions: columnsOf(it, model) }));
  const isRanked = lattice.flat().some(({ kind }) => kind === 'rank' || kind === 'judgement');
  const test = memoised(either(restriction, implied(named)));
  const single = read(either(clause, test, alternatives(test), countedThings(model)), (one) => [
    one,
  ]);
  const phrase = memoised(
    either<readonly Clause[]>(
      ...[single, groups, quantities, commonest, related, countedValues(model)],
      ...[
        valueFirst,
        commonestAfter,
        fullName(model),
        twoComparisons,
        amountInUnit(model),
        ...(isRanked ? [kindAsNoun(model)] : []),
        quotients(modifier, model),
      ],
    ),
  );
  const step = memoised(
    read(sequence(littleWords, phrase), ([lead, found]) =>
      found.map((each, at) =>
        at === 0
          ? { ...each, lead: lead.map(({ said }) => said), followsVerb: lead.some(isVerb) }
          : { lead: [], ...each },
      ),
    ),
  );

  const complete: Parse<Placed[]>[] = [];
  let round: Parse<Placed[][]>[] = optional(word('versus'))(lattice, from).map((parse) => ({
    ...parse,
    value: [],
  }));
  while (round.length > 0) {
    round = extend(round, step, lattice);
    const ended = round.filter(({ next }) =>
      littleWords(lattice, next).some((rest) => rest.next === length),
    );
    complete.push(...ended.map((parse) => ({ ...parse, value: parse.value.flat() })));
  }
  return complete;
}
