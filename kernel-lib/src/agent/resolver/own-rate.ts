import { areAkin, columnsReadBy, nameWords } from '../../grounding/index.js';
import { dependenciesOf, findMember } from '../../semantic/index.js';
import type { Cube, Measure, RowTests, SemanticModel } from '../../semantic/index.js';
import { countsRows, type Operand } from './clause.js';
import { ensure } from './draft.js';

/** A rate that the project defines on the same column may leave rows out of its whole. */
export function ownRate(
  base: Cube,
  operand: Operand,
  { filters, segments }: Required<Omit<RowTests, 'periods'>>,
  words: readonly string[],
  model: SemanticModel,
): Measure | undefined {
  const tested = [...filters.map(({ member }) => member), ...segments].flatMap((path) => {
    const member = findMember(model, path);
    return member ? [member, ...columnsReadBy(member, model)] : [];
  });
  const rates = base.measures.filter(
    (rate) =>
      rate.format === 'percent' &&
      [rate, ...dependenciesOf(rate, model)]
        .flatMap((it) => [
          it,
          ...columnsReadBy(
            {
              cube: it.cube,
              sql: it.kind === 'measure' ? [it.sql, ...it.filters].join(' ') : it.sql,
            },
            model,
          ),
        ])
        .some((it) => tested.includes(it)),
  );
  if (rates.length === 0) return undefined;
  const [rate, rival] = rates.filter(({ name }) => {
    const event = nameWords(name).at(-2) ?? '';
    return words.some((word) => areAkin(word, event));
  });
  const isOneEvent =
    filters.length + segments.length === 1 &&
    filters.every((it) => it.operator === 'in' && it.values.length === 1);
  ensure(rate && !rival && isOneEvent && countsRows(operand));
  return rate;
}
