import { mentionsOf } from '../../../grounding/index.js';
import { leadsToOne, type Dimension, type MetricQuery } from '../../../semantic/index.js';
import { dimensionAt } from '../../resolver/draft.js';
import type { Brief, Wording } from '../analysis.js';
import { likelyEntity, namedEntities } from '../cohort/entity.js';
import { askBack } from '../declined.js';
import { countsRowsOf, readFigure } from '../statistics/figure.js';
import { Phrase } from '../statistics/phrase.js';
import { findSteps } from './find-steps.js';

export interface FunnelSettings {
  cube: string;
  /** Their tests are the plan's first filters and segments, in this order. */
  steps: { test: 'none' | 'filter' | 'segment'; name?: string | undefined }[];
  skip: number;
  withinHours?: number | undefined;
}

const CUE =
  /\b(?:(?:conversion )?funnel(?: (?:analysis|conversion))?|conversion(?: rate)?(?= from))\b/i;
const HOURS: Readonly<Record<string, number>> = { hour: 1, day: 24, week: 168 };

export async function readFunnel(wording: Wording): Promise<Brief<FunnelSettings> | undefined> {
  const { grounding, question } = wording;
  const { model } = wording.context.knowledge;
  const [found, ...rivals] = findSteps(grounding, model);
  if (!found) return undefined;
  const { cube, steps, skip, declared, spans } = found;

  const word = (at: number) => grounding.words[at]?.folded;
  const fits = (id: Dimension) =>
    leadsToOne(model, cube.name, id.cube) && !(id.primaryKey && id.cube === cube.name);
  const entity = namedEntities(grounding, model).find(
    ({ id, from, to }) =>
      fits(id) &&
      (word(from - 1) === 'of' || word(to) === 'funnel') &&
      spans.every((span) => to <= span.from || from >= span.to) &&
      !mentionsOf(grounding, 'value', 'number').some(
        (value) => value.from === to && !spans.some((span) => span.from === to),
      ),
  );
  const phrase = await Phrase.of(wording, [...spans, ...(entity ? [entity] : [])]);
  if (!phrase?.takeCue(CUE)) return undefined;
  while (phrase.take(/(?:\b(?:from|of) )?§/i));
  const [, amount, unit = ''] = phrase.take(/\bwithin (\d+|an?) (hour|day|week)s?\b/i) ?? [];
  const withinHours = amount
    ? (/^a/i.test(amount) ? 1 : +amount) * (HOURS[unit.toLowerCase()] ?? 1)
    : undefined;

  const rows = await readFigure(phrase, `number of ${cube.title} ${phrase.text}`);
  if (!rows || !countsRowsOf(cube, rows) || withinHours === 0) return undefined;
  if (rivals.length > 0) {
    const names = [found, ...rivals].flatMap(
      (each) => each.declared?.name.replace(/ funnel$/i, '') ?? [],
    );
    if (names.length === 0) return undefined;
    askBack(
      'Which funnel do you mean?',
      names.map((name) => question.replace(CUE, () => `${name} funnel`)),
    );
  }
  const id =
    entity?.id ??
    (declared ? dimensionAt(model, declared.entity) : likelyEntity(model, fits, question));
  const time = cube.timeDimension;
  if (id ? !time : (withinHours ?? !declared)) return undefined;
  // A filter on the steps' own column would hide some of them.
  const { filters = [], segments = [] } = rows.plan;
  if (filters.some(({ member }) => member === steps[0]?.filter?.member)) return undefined;

  const plan: MetricQuery = {
    ...rows.plan,
    measures: [
      id
        ? { member: id.path, aggregate: 'count_distinct' }
        : { member: cube.name, aggregate: 'count' },
    ],
    filters: [...steps.flatMap(({ filter }) => filter ?? []), ...filters],
    segments: [...steps.flatMap(({ segment }) => segment ?? []), ...segments],
    ...(id && time && { order: [{ by: { member: time }, descending: false }] }),
  };
  const tests = steps.map(({ name, filter, segment }) => ({
    test: filter ? ('filter' as const) : segment ? ('segment' as const) : ('none' as const),
    ...(name && { name }),
  }));
  const settings = { cube: cube.name, steps: tests, skip, ...(withinHours && { withinHours }) };
  return { plan, settings, ranges: rows.ranges };
}
