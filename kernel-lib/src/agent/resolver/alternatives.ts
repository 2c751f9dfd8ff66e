import type { Clause } from './clause.js';
import { costing, optional, read, sequence, word, type Parser } from './parser.js';
import { glue } from './terms.js';

/** "In Lyon or older than 40". */
export function alternatives(restriction: Parser<Clause>): Parser<Clause> {
  // "Not in Lyon or older than 40" may deny both.
  const test = read(restriction, (clause) => {
    const found = clause.kind === 'condition' ? clause.condition : undefined;
    const isDoubtful = found?.aggregated === true || found?.filter.operator.startsWith('not');
    return isDoubtful ||
      found?.isDenied ||
      found?.assumesCurrency ||
      found?.isImplied ||
      found?.inner
      ? undefined
      : found;
  });
  const pair = read(
    sequence(test, optional(word('and')), word('or'), glue, test),
    ([first, , , , second]): Clause | undefined => {
      if (first.target === second.target && second.filter.operator === 'in') return undefined;
      const filter = { ...first.filter, or: [second.filter] };
      return {
        kind: 'condition',
        condition: { ...first, filter, inner: { conditions: [second] } },
      };
    },
  );
  // Far dearer than a list of values, which "Rock or Jazz" is whatever else is called Jazz.
  return costing(pair, () => 8);
}
