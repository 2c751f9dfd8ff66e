import { plainColumn } from './clause.js';
import { condition, not, unless } from './negation.js';
import { costing, either, optional, read, sequence, word } from './parser.js';
import { articles, dimension, glue } from './terms.js';

const text = read(dimension, (found) => (found.type === 'string' ? plainColumn(found) : undefined));

/** "The word 'sea'", "the letter J". */
const piece = read(
  sequence(optional(word('piece')), articles, word('quoted')),
  ([kind, , { text: said }]) => ({
    said,
    isPiece: kind !== undefined,
  }),
);
const holding = read(word('link', 'match'), (found) =>
  (
    found.kind === 'match'
      ? found.operator === 'contains'
      : /^(ha(s|ve|ving)|with)$/.test(found.said)
  )
    ? found
    : undefined,
);
const within = sequence(
  read(word('link'), ({ said }) => said === 'in' || undefined),
  articles,
);

export const textConditions = either(
  // "With 'sea' in the title".
  read(
    sequence(not, holding, articles, piece, within, text),
    ([negated, , , { said }, , operand]) => condition(operand, unless(negated, 'contains'), [said]),
  ),
  read(sequence(text, glue, not, piece), ([operand, , negated, { said, isPiece }]) =>
    isPiece ? condition(operand, unless(negated, 'contains'), [said]) : undefined,
  ),
  read(
    sequence(text, glue, not, word('match'), glue, piece),
    ([operand, , negated, { operator }, , { said }]) =>
      condition(operand, unless(negated, operator), [said]),
  ),
  // Dearer than a stored value, which is known to be there.
  costing(
    read(sequence(text, glue, not, word('quoted')), ([operand, , negated, quoted]) =>
      condition(operand, unless(negated, 'in'), [quoted.text]),
    ),
    () => 1.5,
  ),
  read(sequence(dimension, glue, not, word('presence')), ([found, , negated, { operator }]) =>
    condition(plainColumn(found), unless(negated, operator), []),
  ),
  read(sequence(word('presence'), dimension), ([{ operator }, found]) =>
    condition(plainColumn(found), operator, []),
  ),
);
