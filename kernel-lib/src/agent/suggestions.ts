import pluralize from 'pluralize';
import type { Cube, Dimension, SemanticModel } from '../semantic/index.js';

const MOST_SUGGESTIONS = 6;

/** Questions that this model can answer by rule, from its own names. */
export function suggestQuestions({ cubes }: SemanticModel): string[] {
  const weight = ({ measures, joins }: Cube) =>
    measures.filter(({ inferred }) => !inferred).length * 10 + joins.length;
  const main = cubes.filter((cube) => cube.public).toSorted((a, b) => weight(b) - weight(a));
  return main.slice(0, 3).flatMap(questionsAbout).slice(0, MOST_SUGGESTIONS);
}

function questionsAbout(cube: Cube): string[] {
  const isCategory = ({ type, public: shown, personal, primaryKey, name, path }: Dimension) =>
    type === 'string' &&
    shown &&
    !personal &&
    !primaryKey &&
    path !== cube.labelDimension &&
    !/(id|num|number)$/i.test(name);
  const category = cube.dimensions.find(isCategory)?.title.toLowerCase();
  const defined = cube.measures.filter(
    (measure) => measure.public && !measure.inferred && measure.type !== 'reference',
  );
  const [first = `number of ${pluralize(cube.title.toLowerCase())}`, second = first] = defined.map(
    ({ title }) => title.toLowerCase(),
  );
  return [
    category ? `Show ${first} by ${category}` : `Show ${first}`,
    ...(cube.timeDimension ? [`Show ${second} by month`] : []),
  ];
}
