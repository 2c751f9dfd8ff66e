import type { Cube, SemanticModel } from '../semantic/index.js';
import { namesAnAmount } from './amounts.js';
import type { English } from './english.js';
import { keywordsFor } from './keywords.js';
import type { Meaning, Target } from './mention.js';
import { nameWords } from './words.js';

/** Words that a name may be said with or without. */
export const LITTLE = new Set(['of', 'the', 'a', 'was', 'were']);
const PLAIN_ENDINGS = new Set(['address', 'code', 'name', 'type', 'form', 'count']);

type Names = Generator<readonly [words: readonly string[], meaning: Meaning]>;

export function targetsOf(cube: Cube): Target[] {
  return [cube, ...cube.dimensions, ...cube.measures, ...cube.segments];
}

/** Every name, whole or cut short, that a model's public cubes and members answer to. */
export function* memberNames({ cubes }: SemanticModel, english: English): Names {
  const starts = new Set(cubes.map(({ name }) => nameWords(name)[0]));
  for (const cube of cubes.filter((each) => each.public)) {
    yield* unprefixed(cube, cubes.length > 1 && starts.size === 1, english);
    for (const target of targetsOf(cube)) {
      // "Total quantity" and "count" read better word by word than as the name of a guessed measure.
      const isSpeltOut =
        target.kind === 'measure' && target.inferred && /^(total_|count$)/.test(target.name);
      if (target.public && !isSpeltOut) yield* ownNames(target, cube);
    }
    yield* sums(cube);
  }
}

function* ownNames(target: Target, cube: Cube): Names {
  const whole: Meaning = { kind: 'member', target, partial: false };
  const partial: Meaning = { kind: 'member', target, partial: true };
  for (const name of [target.name, target.title]) {
    const words = nameWords(name);
    for (const form of target.kind === 'cube' ? [words] : shortForms(words, cube))
      yield [form, whole];
    if (target.kind === 'cube' || target.kind === 'segment') continue;
    // A measure's last word alone, such as "rate", could be another thing altogether.
    const shortest = target.kind === 'measure' ? 2 : 1;
    const bare = withoutUnit(words);
    // "Email" is enough for email_address, and "cost" for a treatment's cost_of_treatment.
    const ending = bare.at(-1) ?? '';
    const endsPlainly = PLAIN_ENDINGS.has(ending) || ending === nameWords(cube.name).at(-1);
    const start = bare.slice(0, -1).filter((word) => !LITTLE.has(word));
    if (target.kind === 'dimension' && endsPlainly && keywordsFor(start.join(' ')).length === 0)
      yield [start, partial];
    for (let skipped = 1; skipped <= bare.length - shortest; skipped++) {
      const rest = bare.slice(skipped);
      // What a product costs is its price to some, and its unit cost to others.
      const mayBePrice =
        rest.join() === 'cost' && cube.dimensions.some((each) => /price/i.test(each.name));
      if (keywordsFor(rest.join(' ')).length === 0 && !mayBePrice) yield [rest, partial];
    }
  }
  // "Body mass (g)" ends in a unit, though "g" alone is too short to be known as one.
  const column = target.kind === 'dimension' && target.type === 'number' && target.column;
  const [, unitless] = /^(.+?) ?\(\S{1,3}\)$/.exec(column || '') ?? [];
  if (unitless) yield [nameWords(unitless), partial];
  for (const synonym of target.synonyms) yield [nameWords(synonym), whole];
}

/** `dim_customer` is the customers, and where every column starts with `c_`, `c_name` their name. */
function* unprefixed(cube: Cube, allStartAlike: boolean, english: English): Names {
  const isTag = (word: string) => word.length <= 2 || !english.has(word);
  const [first = '', ...rest] = nameWords(cube.name);
  const isTagged = /^(dim|fact|fct|tbl|stg)$/.test(first) || (allStartAlike && isTag(first));
  if (isTagged) yield [rest, { kind: 'member', target: cube, partial: true }];

  const names = cube.dimensions.map(({ name }) => nameWords(name));
  const shared = (names[0] ?? []).findIndex(
    (word, at) => !names.every((other) => other[at] === word && other.length > at + 1),
  );
  if (names.length < 3 || shared <= 0 || !isTag(names[0]?.[0] ?? '')) return;
  for (const target of cube.dimensions.filter((each) => each.public)) {
    const own = nameWords(target.name).slice(shared);
    if (keywordsFor(own.join(' ')).length === 0)
      yield [own, { kind: 'member', target, partial: false }];
  }
}

/** A column that Askbook found to add up, and its sum, answer to each other's names. */
function* sums(cube: Cube): Names {
  const { measures, dimensions } = cube;
  for (const sum of measures.filter(
    (each) => each.inferred && each.public && each.type === 'sum',
  )) {
    const column = dimensions.find(
      (each) => each.public && [each.sql, each.column].includes(sum.sql),
    );
    if (!column) continue;
    const [own, bare] = [
      nameWords(column.name),
      nameWords(sum.name).filter((word) => word !== 'total'),
    ];
    const summed: Meaning = { kind: 'member', target: sum, partial: false };
    for (const name of [own, bare]) yield [name, summed];
    // In a table of sales, the amounts are the sales.
    const isTheAmount =
      namesAnAmount(cube) &&
      /^(amount|total)$/.test(own.join()) &&
      !dimensions.some(({ name }) => nameWords(name).join() === nameWords(cube.name).join());
    if (isTheAmount) yield [nameWords(cube.name), summed];
    if (bare.join() !== own.join())
      yield [bare, { kind: 'member', target: column, partial: false }];
  }
}

/** A member's name with and without its cube's name, an "is" before it, or a unit after it. */
function shortForms(words: readonly string[], cube: Cube): (readonly string[])[] {
  const prefix = nameWords(cube.name);
  const inCube = prefix.every((word, at) => words[at] === word)
    ? words.slice(prefix.length)
    : words;
  const flag = /^(is|has|was)$/.test(words[0] ?? '') ? words.slice(1) : words;
  return [words, inCube, flag, withoutUnit(words)];
}

function withoutUnit(words: readonly string[]): readonly string[] {
  const keywords = keywordsFor(words.at(-1) ?? '');
  const isUnit = keywords.length > 0 && keywords.every(({ kind }) => kind === 'unit');
  // A price per kg is no price per anything else.
  return isUnit && words.length > 1 && words.at(-2) !== 'per' ? words.slice(0, -1) : words;
}
