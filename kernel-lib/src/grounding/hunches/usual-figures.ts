import type { Measure, SemanticModel } from '../../semantic/index.js';
import { mentionsOf, type Mention, type Target } from '../mention.js';
import { singular } from '../words.js';
import { isMetric, wordAt, type Scene } from './scene.js';

function metricsOf(column: Target, { cubes }: SemanticModel): Measure[] {
  if (column.kind !== 'dimension' || column.type !== 'number') return [];
  return (cubes.find(({ name }) => name === column.cube)?.measures ?? []).filter(
    (it) => isMetric(it) && it.public && [column.sql, `{${column.name}}`].includes(it.sql ?? ''),
  );
}

const isMiddle = ({ type, percentile }: Measure) => type === 'avg' || percentile === 0.5;
const isUsual = (it: Measure) => isMiddle(it) || (it.type === 'sum' && it.filters.length === 0);

/** The project's own means and medians of a column. */
export const middlesOf = (column: Target, model: SemanticModel) =>
  metricsOf(column, model).filter(isMiddle);

/** "Latency by country" is the figure that the project gives for latency. */
export function usualFigures(scene: Scene): Mention[] {
  const namesRows = mentionsOf(scene, 'member').some(({ target }) => target.kind === 'cube');
  const picksRows = mentionsOf(scene, 'rank', 'judgement', 'sort', 'direction').length > 0;
  if (mentionsOf(scene, 'compare', 'bound', 'count', 'presence').length > 0) return [];
  if (namesRows && picksRows) return [];
  return mentionsOf(scene, 'member').flatMap(({ target, from, to }) => {
    // "The highest latency" alone is one row's.
    const isAggregated = scene.mentions.some((it) => it.kind === 'aggregate' && it.to === from);
    const hasSubject = mentionsOf(scene, 'member').some((it) => it.to < from);
    return (isAggregated && !hasSubject ? [] : metricsOf(target, scene.model).filter(isUsual)).map(
      (usual): Mention => ({
        kind: 'member',
        target: usual,
        partial: true,
        isUsual: true,
        from,
        to,
      }),
    );
  });
}

/** "Median" in "median and p95 latency", and "gross" in "gross and net revenue". */
export function sharedNouns(scene: Scene): Mention[] {
  return mentionsOf(scene, 'member').flatMap(({ target, from, to }) => {
    const first = wordAt(scene, from - 2);
    if (
      !isMetric(target) ||
      to - from < 2 ||
      wordAt(scene, from - 1) !== 'and' ||
      singular(first) !== first
    )
      return [];
    const ending = scene.words.slice(from + 1, to).map(({ folded }) => folded);
    return scene
      .named([first, ...ending].join(' '))
      .filter(isMetric)
      .map((other): Mention => ({
        kind: 'member',
        target: other,
        partial: false,
        from: from - 2,
        to: from - 1,
      }));
  });
}
