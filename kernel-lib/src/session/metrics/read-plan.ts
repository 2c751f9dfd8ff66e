import { currentRange, splitAmountIn, type AgentContext } from '../../agent/index.js';
import { foldedWords, GRAINS, type DateRange } from '../../grounding/index.js';
import { AskbookError } from '../../protocol/index.js';
import { cubeOf, findCube, findMember } from '../../semantic/index.js';
import type { Dimension, Grouping, MetricQuery, SemanticModel } from '../../semantic/index.js';
import type { MetricsInput } from '../operations/metrics.js';
import { findNamed } from './find-named.js';
import { readConditions } from './read-conditions.js';

export const namesIn = (text = '') =>
  text
    .split(',')
    .map((name) => name.trim())
    .filter(Boolean);

/** The plan that the names and options of %metrics spell. */
export async function readPlan(
  names: readonly string[],
  options: MetricsInput,
  context: AgentContext,
): Promise<{ plan: MetricQuery; period?: DateRange }> {
  const { model } = context.knowledge;
  const found = names.map((name) => findNamed(model, name, ['measure', 'cube']));
  const measures = found.map((each) =>
    each.kind === 'cube'
      ? ({ member: each.name, aggregate: 'count' } as const)
      : { member: each.path },
  );
  const cubes = found.map(cubeOf);
  const [first] = measures;
  if (!first) throw new AskbookError('usage', 'No metric is named.', 'Name one after the options.');

  const grain = GRAINS.find((each) => each === options.grain?.toLowerCase());
  if (options.grain !== undefined && !grain)
    throw new AskbookError(
      'usage',
      `${options.grain} is not a grain.`,
      `Use ${GRAINS.join(', ')}.`,
    );
  const groups = namesIn(options.by).map((name) => groupOf(name, model, cubes[0]));
  const dimensions: Grouping[] = groups.map(({ by }) => ({
    member: by.path,
    ...(by.type === 'time' && { grain: grain ?? 'day' }),
  }));
  if (grain && !groups.some(({ by }) => by.type === 'time'))
    dimensions.unshift({ member: timeFor(cubes, options.time, model).path, grain });

  const time = options.period === undefined ? undefined : timeFor(cubes, options.time, model);
  const phrase = foldedWords(options.period ?? '').join(' ');
  const period = time && (await currentRange({ phrase }, time, context));
  if (time && !period) {
    const remedy =
      'Write one such as "last month", "Q3 2026", "since March" or "2026-01-01 to 2026-03-31".';
    throw new AskbookError('usage', `“${options.period ?? ''}” is not a period.`, remedy);
  }
  const plan: MetricQuery = {
    measures,
    dimensions,
    keys: groups.flatMap(({ keys }) => keys),
    ...readConditions(options.where ?? '', model, cubes[0]),
    ...(period && { periods: [{ member: time.path, from: period.from, before: period.before }] }),
    ...(options.top && { order: [{ by: first, descending: true }], limit: { count: options.top } }),
  };
  const split = splitAmountIn(plan, model);
  if (split) throw AskbookError.of(split);
  return { plan, period };
}

/** A cube's rows are shown by their label and kept apart by their key: two may share a name. */
function groupOf(name: string, model: SemanticModel, home: string | undefined) {
  const found = findNamed(model, name, ['cube', 'dimension'], home);
  if (found.kind === 'dimension') return { by: found, keys: [] };
  const keys = found.dimensions.filter(({ primaryKey }) => primaryKey);
  const by = found.dimensions.find(({ path }) => path === found.labelDimension) ?? keys[0];
  if (by) return { by, keys: keys.map(({ path }) => path) };
  return { by: findNamed(model, name, ['dimension'], home), keys: [] };
}

function timeFor(
  cubes: readonly string[],
  named: string | undefined,
  model: SemanticModel,
): Dimension {
  const paths = new Set(cubes.map((cube) => findCube(model, cube)?.timeDimension));
  const [path = ''] = paths;
  const time =
    named === undefined
      ? paths.size === 1 && findMember(model, path)
      : findNamed(model, named, ['dimension'], cubes[0]);
  if (time && time.kind === 'dimension' && time.type === 'time') return time;
  const cause =
    named === undefined
      ? 'These metrics have no one date of their own.'
      : `${named} is not a date.`;
  throw new AskbookError('usage', cause, 'Name a time dimension with --time.');
}
