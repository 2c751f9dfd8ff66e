import pluralize from 'pluralize';
import { isIdName } from '../protocol/index.js';
import type { Cube, Dimension, SemanticModel } from '../semantic/index.js';

export const MOST_SUGGESTIONS = 6;

/** Plain questions, made of the model's own names. */
export function suggestQuestions({ cubes }: SemanticModel, most = MOST_SUGGESTIONS): string[] {
  const weight = ({ measures, joins }: Cube) =>
    measures.filter(({ inferred }) => !inferred).length * 10 + joins.length;
  const main = cubes.filter((cube) => cube.public).toSorted((a, b) => weight(b) - weight(a));
  const [first = [], ...others] = main.slice(0, most).map(questionsAbout);
  const opening = [first, ...others].flatMap((questions) => questions.slice(0, 2));
  return [...new Set([...opening, ...first])].slice(0, most);
}

/** The dimensions by which it makes sense to split a figure. */
export function categoriesOf(cube: Cube): Dimension[] {
  return cube.dimensions.filter(
    ({ type, public: shown, personal, primaryKey, name, path }) =>
      type === 'string' &&
      shown &&
      !personal &&
      !primaryKey &&
      path !== cube.labelDimension &&
      !/(id|num|number)$/i.test(name),
  );
}

/** The words for each figure of a cube: its defined measures, or else the count of its rows. */
export function figuresOf({ measures, title }: Cube): [string, ...string[]] {
  const [first = `number of ${pluralize(title.toLowerCase())}`, ...rest] = measures
    .filter((measure) => measure.public && !measure.inferred && measure.type !== 'reference')
    .map((measure) => measure.title.toLowerCase());
  return [first, ...rest];
}

/** A plain question that uses the dimension. */
export function questionAbout(
  { type, title, path, primaryKey, name }: Dimension,
  cube: Cube,
  figure = figuresOf(cube)[0],
): string {
  const words = title.toLowerCase();
  if (type === 'number' && !primaryKey && !isIdName(name)) return `Show average ${words}`;
  if (type !== 'time') return `Show ${figure} by ${words}`;
  return `Show ${figure} by month${path === cube.timeDimension ? '' : ` of ${words}`}`;
}

function questionsAbout(cube: Cube): string[] {
  const [category, ...more] = categoriesOf(cube).map(({ title }) => title.toLowerCase());
  const [first, second = first] = figuresOf(cube);
  return [
    category ? `Show ${first} by ${category}` : `Show ${first}`,
    ...(cube.timeDimension ? [`Show ${second} by month`] : []),
    `Show ${second}`,
    ...more.slice(0, 3).map((other) => `Show ${second} by ${other}`),
  ];
}
