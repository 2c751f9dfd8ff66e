import { cubeOf, joinPath, type SemanticModel } from '../../semantic/index.js';
import { countOf, countsRows, type Clause, type Operand } from './clause.js';
import { joinColumn } from './keys.js';
import { either, many, optional, read, sequence, word, type Parser } from './parser.js';
import { figure } from './quantities.js';
import { articles, cube, cubeRows, glue, measure, measureOperand, saying } from './terms.js';

/** "The ratio of cancelled orders to all orders", "the average number of books per shelf". */
export function quotients(modifier: Parser<Clause>, model: SemanticModel): Parser<Clause[]> {
  const things = either(figure, read(cubeRows, countOf), read(measure, measureOperand));
  const side = read(sequence(articles, many(modifier), things), ([, tests, operand]) =>
    narrowed(operand, tests),
  );
  const ratio = read(
    sequence(word('ratio'), side, saying(/^to$/, 'link'), side),
    ([, above, , below]): Clause[] => [
      {
        kind: 'quantity',
        operand: { ...above, quantity: { ...above.quantity, per: below.quantity } },
      },
    ],
  );

  const average = read(word('aggregate'), ({ aggregate }) => aggregate === 'avg' || undefined);
  const counted = either(
    read(sequence(word('count'), articles, cube), ([, , rows]) => countOf(rows)),
    read(cubeRows, countOf),
    read(measure, (sum) => (sum.type === 'sum' && !sum.inferred ? measureOperand(sum) : undefined)),
  );
  const per = read(word('each'), ({ said }) => said === 'per' || undefined);
  const perThing = either(
    read(sequence(average, counted, glue, per, cube), ([, what, , , owner]) => ({ what, owner })),
    read(
      sequence(
        counted,
        glue,
        either(per, saying(/^an?$/, 'filler')),
        cube,
        glue,
        optional(word('and')),
        average,
      ),
      ([what, , , owner]) => ({ what, owner }),
    ),
  );
  const mean = read(perThing, ({ what, owner }): Clause[] | undefined => {
    const [step, more] = joinPath(model, cubeOf(what.target), owner.name)?.steps ?? [];
    const target =
      step?.relationship === 'many_to_one' && !more && joinColumn(step, step.from, model);
    // A sum's own filters would leave some of the owners that are counted with nothing.
    const isWhole =
      countsRows(what) || (what.target.kind === 'measure' && what.target.filters.length === 0);
    if (!target || !isWhole) return undefined;
    const filter = { member: target.path, operator: 'not_null', values: [] } as const;
    // An owner with no rows counts, and a row with no owner does not.
    const quantity = {
      ...what.quantity,
      where: { filters: [filter] },
      per: countOf(owner).quantity,
    };
    return [{ kind: 'quantity', operand: { ...what, quantity } }];
  });
  return either(ratio, mean);
}

function narrowed(operand: Operand, tests: readonly Clause[]): Operand | undefined {
  const own = cubeOf(operand.target);
  const filters = tests.flatMap((it) =>
    it.kind === 'condition' && cubeOf(it.condition.target) === own ? [it.condition.filter] : [],
  );
  const segments = tests.flatMap((it) =>
    it.kind === 'segment' && it.segment.cube === own ? [it.segment.path] : [],
  );
  if (filters.length + segments.length < tests.length) return undefined;
  return tests.length === 0
    ? operand
    : { ...operand, quantity: { ...operand.quantity, where: { filters, segments } } };
}
