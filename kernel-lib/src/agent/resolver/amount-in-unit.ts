import { storedUnit } from '../../grounding/index.js';
import type { SemanticModel } from '../../semantic/index.js';
import type { Clause } from './clause.js';
import { optional, read, sequence, word, type Parser } from './parser.js';
import { glue, measure, measureOperand } from './terms.js';

/** "How many gigabytes of data transferred", or just "how many gigabytes" where one metric is in bytes. */
export function amountInUnit({ cubes }: SemanticModel): Parser<Clause[]> {
  const named = optional(read(sequence(glue, measure), ([, found]) => found));
  return read(
    sequence(word('count'), word('unit'), named),
    ([, unit, said]): Clause[] | undefined => {
      const [sum, rival] = said
        ? [said]
        : cubes
            .flatMap(({ measures }) => measures)
            .filter(
              (it) =>
                it.public &&
                !it.inferred &&
                it.type === 'sum' &&
                unit.of !== 'time' &&
                storedUnit(it)?.of === unit.of,
            );
      return sum?.type === 'sum' && !rival
        ? [
            { kind: 'quantity', operand: measureOperand(sum) },
            { kind: 'unit', unit },
          ]
        : undefined;
    },
  );
}
