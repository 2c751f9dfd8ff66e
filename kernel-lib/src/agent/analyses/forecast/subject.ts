import { isDeepStrictEqual } from 'node:util';
import { GRAINS, mentionsOf, nameWords } from '../../../grounding/index.js';
import { describeQuery, findMember } from '../../../semantic/index.js';
import type { Cube, Grain, MetricQuery, SemanticModel } from '../../../semantic/index.js';
import type { Turn } from '../../context.js';
import { cubeOfQuantity, selectsGroups } from '../../plan-parts.js';
import { dimensionAt } from '../../resolver/draft.js';
import type { Wording } from '../analysis.js';
import { partsOfDate, timeOfCube } from '../dates.js';
import { decline } from '../declined.js';

/** One metric with its filters and groups, and the date that it runs along. */
interface Subject {
  readonly plan: MetricQuery;
  readonly time: string;
  readonly grain?: Grain;
}

const LEVEL =
  /^(price|rate|ratio|index|percent|percentage|pct|balance|level|score|rating|average|avg|mean|median|temp|temperature|humidity|pressure|speed|latency|delay|age)$/;

/** A price or a rate is averaged over a period, unless its total is asked for. */
function withLevelsAveraged(plan: MetricQuery, words: string, model: SemanticModel): MetricQuery {
  const measures = plan.measures.map((measure) => {
    const name = nameWords(dimensionAt(model, measure.member)?.name ?? '');
    const isTotal = [...name, ...nameWords(words)].some((word) =>
      /^(total|sum|amount)$/.test(word),
    );
    const isLevel =
      measure.aggregate === 'sum' && !isTotal && name.some((word) => LEVEL.test(word));
    return isLevel ? { ...measure, aggregate: 'avg' as const } : measure;
  });
  return { ...plan, measures };
}

/** A table of nothing but a date and a number is a series already: its number is what is meant. */
function seriesOf(cube: Cube | undefined, model: SemanticModel): MetricQuery | undefined {
  const time = cube?.inferred ? timeOfCube(model, cube.name) : undefined;
  if (!cube || !time) return undefined;
  const [number, ...more] = cube.dimensions.filter(
    (each) => !partsOfDate(model, time).includes(each),
  );
  if (number?.type !== 'number' || more.length > 0 || /(^|_)id$/i.test(number.name))
    return undefined;
  return { measures: [{ member: number.path, aggregate: 'sum' }], dimensions: [] };
}

export async function namedSubject(words: string, wording: Wording): Promise<Subject | undefined> {
  const { model } = wording.context.knowledge;

  // With a grain the rules find the date, and read "flights" as their number. No column is a week.
  const attempts = [
    `weekly ${words}`,
    `${words} weekly`,
    `weekly total ${words}`,
    words,
    `total ${words}`,
    `number of ${words}`,
  ];
  for (const attempt of words === '' ? [] : attempts) {
    const reading = await wording.resolve(attempt);
    const [measure] = reading?.plan.measures ?? [];
    if (!reading || !measure) continue;
    // A period that is neither the horizon nor the history would be dropped unseen.
    if (reading.ranges.length > 0) return undefined;
    const subject = subjectOf(reading.plan, model);
    const isTableAlone =
      findMember(model, measure.member)?.kind !== 'dimension' &&
      mentionsOf(wording.grounding, 'count').length === 0;
    const series = isTableAlone && seriesOf(cubeOfQuantity(measure, model), model);
    const plan = series ? { ...subject.plan, measures: series.measures } : subject.plan;
    return { plan: withLevelsAveraged(plan, words, model), time: subject.time };
  }
  // Such a table may go by part of its name or, if it is the only one, by none.
  const isNamed = (cube: Cube) =>
    nameWords(words).every((word) => nameWords(cube.name).includes(word));
  const [only, ...others] = model.cubes.filter(isNamed);
  const series = others.length === 0 ? seriesOf(only, model) : undefined;
  return series && subjectOf(withLevelsAveraged(series, words, model), model);
}

/** The earlier answer's metric, filters and groups, with what `more` adds, over all of its history. */
export async function earlierSubject(latest: Turn, more: string, wording: Wording) {
  const { model } = wording.context.knowledge;
  const plan =
    latest.plan && (more === '' ? latest.plan : await edited(latest.plan, more, wording));
  if (!plan?.measures.length) return undefined;
  // A table's own columns of year, month and day numbers stand for its period and its grain.
  const partOf = ({ member }: { member: string }) => {
    const column = dimensionAt(model, member);
    return GRAINS.find((grain) => column?.type === 'number' && column.name.toLowerCase() === grain);
  };
  const parts = plan.dimensions.map(partOf);
  const dimensions = plan.dimensions.filter((each) => !partOf(each));
  const filters = plan.filters?.filter((each) => !latest.period || !partOf(each));
  const subject = subjectOf({ ...plan, dimensions, filters, calculations: [] }, model);
  return { ...subject, grain: subject.grain ?? GRAINS.find((grain) => parts.includes(grain)) };
}

/** The plan with the groups that the words name in place of its own, and with their filters. */
async function edited(plan: MetricQuery, words: string, wording: Wording) {
  const [metric] = describeQuery(plan, wording.context.knowledge.model);
  const reading = await wording.resolve(`${metric?.value ?? ''} ${words}`);
  if (!reading || reading.ranges.length > 0) return undefined;
  const { measures, dimensions, keys, filters = [], segments = [] } = reading.plan;
  if (!isDeepStrictEqual(measures, plan.measures)) return undefined;
  const kept = plan.filters?.filter((old) => filters.every(({ member }) => member !== old.member));
  return {
    ...plan,
    ...(dimensions.length > 0 && { dimensions, keys }),
    limit: plan.limit ?? reading.plan.limit,
    filters: [...(kept ?? []), ...filters],
    segments: [...new Set([...(plan.segments ?? []), ...segments])],
  };
}

function subjectOf(query: MetricQuery, model: SemanticModel): Subject {
  const { measures, filters = [], segments = [], keys = [] } = query;
  const [measure] = measures;
  if (!measure || measures.length > 1)
    decline('cannot-compile', 'A forecast is of one metric.', 'Ask for each in turn.');

  if (query.limit || query.calculations?.length || selectsGroups(query, model)) {
    const cause =
      'A forecast cannot rank or pick groups by a figure, or be of a share or a change.';
    decline(
      'cannot-compile',
      cause,
      'Forecast the metric itself, and name the groups that you want.',
    );
  }
  const isDate = ({ member }: { member: string }) => dimensionAt(model, member)?.type === 'time';
  const dates = query.dimensions.filter(isDate);
  const date = dates.find(({ grain }) => !grain) ?? dates[0];
  const cube = cubeOfQuantity(measure, model);
  const time =
    date?.member ??
    query.periods?.[0]?.member ??
    cube?.timeDimension ??
    (cube && timeOfCube(model, cube.name)?.path);
  if (!time) {
    const cause = `A forecast needs a history, and no date is known for ${cube?.title.toLowerCase() ?? 'this metric'}.`;
    const remedy = 'Name the date, as in “by order date”.';
    decline('cannot-compile', cause, remedy);
  }
  const known = dimensionAt(model, time);
  const parts = known ? partsOfDate(model, known).map(({ path }) => path) : [];
  const plan = {
    measures,
    dimensions: query.dimensions.filter((each) => !isDate(each) && !parts.includes(each.member)),
    ...(keys.length > 0 && { keys }),
    ...(filters.length > 0 && { filters }),
    ...(segments.length > 0 && { segments }),
  };
  return { plan, time, grain: date?.grain };
}
