import { namesAnAmount, wordsNaming, type Target } from '../../grounding/index.js';
import { cubeOf, type Dimension, type Measure } from '../../semantic/index.js';
import { countOf, plainColumn, type Operand } from './clause.js';
import {
  costing,
  either,
  many,
  optional,
  read,
  sequence,
  withPlurality,
  word,
  type Parser,
  type Said,
} from './parser.js';

const isDeed = ({ target, said }: Said<'member'>) =>
  target.kind === 'cube' &&
  said.endsWith('ed') &&
  !wordsNaming(target).includes(said.split(' ').at(-1) ?? '');

/** A cube that is named by a verb, as orders are by "ordered". */
export const deed = read(word('member'), (mention) =>
  mention.target.kind === 'cube' && isDeed(mention) ? mention.target : undefined,
);

const named = read(
  // What a person defined wins over what Askbook guessed, a whole name over the end of
  // one, and a measure's long name over its words taken apart.
  costing(
    word('member'),
    ({ target, partial, from, to }) =>
      (partial ? 2 : 0) +
      reluctance(target) +
      (target.kind === 'measure' ? (from + 1 - to) * 0.4 : 0),
  ),
  (mention) => (isDeed(mention) ? undefined : mention.target),
);

function reluctance(target: Target): number {
  if (target.kind === 'measure') return target.inferred ? 0.8 : 0;
  return { segment: 0.1, cube: 0.2, dimension: 0.4 }[target.kind];
}

function bare<Kind extends Target['kind']>(kind: Kind) {
  return read(named, (target) =>
    target.kind === kind ? (target as Extract<Target, { kind: Kind }>) : undefined,
  );
}

export const cube = bare('cube');
export const cubeRows = read(withPlurality(cube), ({ value, plural }) =>
  plural && !namesAnAmount(value) ? value : undefined,
);
export const segment = bare('segment');

/** A member, perhaps after the name of its cube, as in "genre name". */
function member<Found extends Dimension | Measure>(parser: Parser<Found>): Parser<Found> {
  return read(sequence(optional(cube), parser), ([owner, found]) =>
    !owner || owner.name === cubeOf(found) ? found : undefined,
  );
}

export const dimension = member(bare('dimension'));
export const measure = member(bare('measure'));
export const numeric = read(dimension, (found) => (found.type === 'number' ? found : undefined));

export const saying = (pattern: RegExp, ...kinds: ('link' | 'filler' | 'not' | 'and')[]) =>
  read(word(...kinds), ({ said }) => pattern.test(said) || undefined);

export const glue = many(word('link', 'aside', 'filler'));
export const articles = many(word('filler'));

export function measureOperand(target: Measure): Operand {
  return { quantity: { member: target.path }, target, aggregated: true };
}

/** What can be ranked, sorted or compared without an aggregating word. */
export const plainOperand = either(
  read(measure, measureOperand),
  read(dimension, (found) => (found.type === 'boolean' ? undefined : plainColumn(found))),
  read(cube, (rows) => (namesAnAmount(rows) ? undefined : countOf(rows))),
);
